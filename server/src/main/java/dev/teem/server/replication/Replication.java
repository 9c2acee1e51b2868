package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.core.Changes;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Notice;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Disconnect;
import dev.teem.server.net.Outbox;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every client's copy equal to its scope. Tick thread only, between ticks. A connection's id is its session in the
 * core. Nothing here flushes the outbox.
 */
public final class Replication {
    /** A signal cannot be made good by a reset, so those for a client that is behind wait, up to this many. */
    private static final int MOST_WAITING_SIGNALS = 1024;

    private final World world;
    private final Outbox outbox;
    private final Encoder shared = new Encoder();
    private final Glossary glossary;
    private final ChunkEncoding chunks;
    private final EventLog events;
    private final Frames frames;
    private final Long2ObjectLinkedOpenHashMap<Viewer> viewers = new Long2ObjectLinkedOpenHashMap<>();
    private final Lookahead<Viewer> lookahead = new Lookahead<>(Viewer::glance);
    private final Map<Space, Stage> stages = new LinkedHashMap<>();
    private final Map<Viewer, EventLog.Cursor> listeners = new HashMap<>();

    /** The run is a number that no earlier start of this world had. */
    public Replication(World world, Outbox outbox, long run) {
        this.world = world;
        this.outbox = outbox;
        glossary = new Glossary(world.content());
        chunks = new ChunkEncoding(glossary::cover);
        events = new EventLog(world, run);
        frames = new Frames(
                outbox,
                shared,
                chunks,
                glossary,
                events,
                world.commons().clock().tickRate());
    }

    /** The cells whose terrain the core must keep resident for a watcher, or null if it wants none. */
    public static @Nullable Box terrainBoxOf(Box watch, int terrainRadius) {
        return terrainRadius == 0 ? null : Boxes.around(middleOf(watch), terrainRadius * Chunk.SIDE);
    }

    private static Cell middleOf(Box cells) {
        var sum = cells.min().plus(cells.max());
        return new Cell(sum.x() >> 1, sum.y() >> 1, sum.z() >> 1);
    }

    /** Sends the Welcome. Frames follow from the next {@link #publish}. The player is null for a role without a body. */
    public void welcome(Connection connection, @Nullable Player player) {
        glossary.follow(world.content());
        var viewer = new Viewer(connection, player, glossary.edition());
        viewers.put(connection.id(), viewer);
        var welcome = Welcome.newBuilder()
                .setTick(world.tick())
                .setTickRate(world.commons().clock().tickRate())
                .setCatalog(glossary.catalog());
        if (player != null) {
            welcome.setPlayer(player.id());
            var home = player.homeworld();
            if (home != null) {
                welcome.setHomeworld(Wire.homeworld(home, player.protectedUntilTick()));
            }
        }
        var visit = viewer.visit();
        if (visit != null) {
            welcome.setWarp(Wire.warp(visit.warp()));
        }
        outbox.send(connection, ServerMessage.newBuilder().setWelcome(welcome).build());
    }

    /** Replaces what a connection without a body looks at. Call it once the core's Watch has succeeded. */
    public void watch(Connection connection, Space space, Box cells, int terrainRadius) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.lookout = new Viewer.Lookout(space, cells, Position.floorOf(middleOf(cells)), terrainRadius);
        }
    }

    public void unwatch(Connection connection) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.lookout = null;
        }
    }

    /** Starts a host's events, afresh for 0. Call it before the tick that runs the rest of the batch. */
    public @Nullable Refusal listen(Connection connection, long afterSeq) {
        var viewer = viewers.get(connection.id());
        if (viewer == null) {
            return Refusal.unavailable("The connection is closing.");
        }
        var cursor = afterSeq == 0 ? events.listenAfresh() : events.resumeAfter(afterSeq);
        if (cursor == null) {
            return Refusal.notFound("Event " + Long.toUnsignedString(afterSeq) + " is not among the last "
                    + EventLog.KEPT + " of this run of the server.");
        }
        viewer.cursor = cursor;
        viewer.noteSnapshot();
        listeners.put(viewer, cursor);
        return null;
    }

    /** Forgets a connection, whether or not it was welcomed. */
    public void remove(Connection connection) {
        var viewer = viewers.remove(connection.id());
        if (viewer != null) {
            startOver(viewer);
            listeners.remove(viewer);
        }
    }

    /** Tells everybody of a tick. Call it after every tick, before the next. */
    public void publish(Changes changes, long savedTick) {
        shared.clear();
        glossary.follow(world.content());
        events.append(changes.events());
        changes.notices().forEach(this::hear);
        var served = new ArrayList<Viewer>(viewers.size());
        lookahead.forEach(List.copyOf(viewers.values()), viewer -> {
            if (aim(viewer)) {
                served.add(viewer);
            }
        });
        var bySpace = new HashMap<Space, SpaceChanges>();
        changes.spaces().forEach(changed -> bySpace.put(changed.space(), changed));
        stages.forEach((space, stage) -> stage.tell(bySpace.get(space), changes.tick()));
        served.forEach(viewer -> frames.send(viewer, changes.tick(), savedTick));
        events.trim(listeners.values());
    }

    private void hear(Notice notice) {
        if (notice instanceof Notice.Signaled signaled) {
            var viewer = viewers.get(signaled.session());
            if (viewer != null && viewer.connection.isOpen()) {
                viewer.signals().add(signaled.signal());
            }
        }
    }

    /** Puts a viewer on the stage that it looks at, and says whether it is to get a frame. */
    private boolean aim(Viewer viewer) {
        var visit = viewer.visit();
        var lookout = viewer.lookout;
        if (!viewer.connection.isOpen() || viewer.connection.isBehind() || (viewer.player != null && visit == null)) {
            skip(viewer);
            return false;
        } else if (visit != null) {
            stageFor(viewer, visit.space(), visit.body())
                    .aim(viewer, visit.scope(), visit.feet(), visit.terrainRadius());
        } else if (lookout != null && lookout.space().isLoaded()) {
            stageFor(viewer, lookout.space(), null)
                    .aim(viewer, lookout.cells(), lookout.middle(), lookout.terrainRadius());
        } else if (viewer.stage != null) {
            viewer.lookout = null;
            startOver(viewer);
        }
        return true;
    }

    private void skip(Viewer viewer) {
        startOver(viewer);
        if (listeners.remove(viewer) != null) {
            viewer.cursor = null;
            closeAsSlow(viewer, "This host is not reading its events. Connect again and resume after the last one.");
        } else if (viewer.signals().size() > MOST_WAITING_SIGNALS) {
            closeAsSlow(viewer, "More than " + MOST_WAITING_SIGNALS + " signals wait for this client to read.");
        }
    }

    private static void closeAsSlow(Viewer viewer, String why) {
        viewer.signals().clear();
        viewer.connection.close(Wire.failure(Refusal.limit(why)), Disconnect.SLOW);
    }

    /** A player who has left a space and come back within one tick has a new body, and starts over too. */
    private Stage stageFor(Viewer viewer, Space space, @Nullable Entity body) {
        if (viewer.stage != null && viewer.stage.space().equals(space) && Objects.equals(viewer.body, body)) {
            return viewer.stage;
        }
        startOver(viewer);
        var stage = stages.computeIfAbsent(
                space,
                unused ->
                        new Stage(space, shared, chunks, world.commons().clock().tickRate()));
        viewer.stage = stage;
        viewer.body = body;
        stage.admit(viewer);
        return stage;
    }

    private void startOver(Viewer viewer) {
        var stage = viewer.stage;
        if (stage != null) {
            stage.dismiss(viewer);
            if (stage.isEmpty()) {
                stages.remove(stage.space());
            }
        }
        viewer.startOver();
    }
}
