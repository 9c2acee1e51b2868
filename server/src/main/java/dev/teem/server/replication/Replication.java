package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Outbox;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends each client a frame after a tick, so that the client's copy of the world matches its scope: the entities in the
 * regions that it subscribes to. A connection's id is also its session id in the tick. Call it only on the tick thread,
 * between ticks. Some frames leave during {@link #publish}, and the caller flushes the outbox for the rest.
 */
public final class Replication {
    /** Stands for the hash of a client's catalog when that is not known. */
    public static final long NO_CATALOG = 0;

    /** A reset cannot restore a lost signal, so signals for a client that is behind are queued, up to this many. */
    private static final int MAX_WAITING_SIGNALS = 1024;

    private static final int SIGNAL_OVERHEAD_BYTES = 128;

    /** The additions to version 1 of the protocol that this server has. Each Welcome lists them. */
    private static final List<String> FEATURES = List.of("combat", "records", "control", "meshes", "packed_motions");

    /** The event loops are given this many frames at a time, and write them while the next are assembled. */
    private static final int FRAMES_PER_FLUSH = 64;

    private static final Comparator<Viewer> EARLIEST_REQUEST_FIRST =
            (a, b) -> Long.compare(a.requestOrder, b.requestOrder);

    private final World world;
    private final Outbox outbox;
    private final Encoder shared = new Encoder();
    private final CatalogCache catalogs;
    private final ChunkEncoding chunks;
    private final ReplicationLimits limits;
    private final HostEvents events;
    private final FrameBudget budget;
    private final FrameWriter frameWriter;
    private final Long2ObjectMap<Viewer> viewers = new Long2ObjectOpenHashMap<>();

    /** The same viewers, in the order in which they draw on the tick's budget. */
    private final List<Viewer> servingOrder = new ArrayList<>();

    private final Prefetcher<Viewer> viewPrefetcher = new Prefetcher<>(Viewer::prefetchView);
    private final Prefetcher<Viewer> framePrefetcher = new Prefetcher<>(Viewer::prefetchFrame);
    private final Map<Space, SpaceReplicator> replicators = new LinkedHashMap<>();

    /** The viewers that get no frame on this tick and have queued signals. */
    private final List<Viewer> withWaitingSignals = new ArrayList<>();

    private long reservedRegions;

    /**
     * Creates replication with the default limits. {@code run} must be a number that no earlier start of this world has
     * used.
     */
    public Replication(World world, Outbox outbox, long run) {
        this(world, outbox, run, ReplicationLimits.DEFAULT);
    }

    public Replication(World world, Outbox outbox, long run, ReplicationLimits limits) {
        this.limits = limits;
        this.world = world;
        this.outbox = outbox;
        catalogs = new CatalogCache(world.content(), world.services().clock());
        int tickRate = world.services().clock().tickRate();
        chunks = new ChunkEncoding(catalogs::ensureListed, limits.chunkCacheBytes());
        events = new HostEvents(world, run, limits.eventBytes());
        budget = new FrameBudget(outbox, chunks, limits.snapshotBytes(), tickRate);
        frameWriter = new FrameWriter(outbox, shared, chunks, catalogs, events.log, budget, tickRate);
    }

    public ReplicationLimits limits() {
        return limits;
    }

    public HostEvents hostEvents() {
        return events;
    }

    /** About how much heap a signal takes while it waits. */
    public static int heapBytesOf(Signal signal) {
        return SIGNAL_OVERHEAD_BYTES
                + signal.topic().length()
                + signal.payload().size();
    }

    /**
     * Sends the Welcome. Frames follow from the next {@link #publish}. The player is null for a role without an avatar.
     */
    public void welcome(ClientConnection connection, @Nullable Player player) {
        var viewer = addViewer(connection, player);
        var welcome = Welcome.newBuilder()
                .setTick(world.tick())
                .setTickRate(world.services().clock().tickRate())
                .setCatalog(catalogs.catalog())
                .addAllFeatures(FEATURES);
        if (player != null) {
            welcome.setPlayer(player.id());
            var home = player.homeworld();
            if (home != null) {
                welcome.setHomeworld(ProtoMapper.homeworld(home, player.protectedUntilTick()));
            }
        }
        var onlinePlayer = viewer.onlinePlayer();
        if (onlinePlayer != null) {
            welcome.setWarp(ProtoMapper.warp(onlinePlayer.warp()));
        }
        outbox.send(connection, ServerMessage.newBuilder().setWelcome(welcome).build());
    }

    private Viewer addViewer(ClientConnection connection, @Nullable Player player) {
        catalogs.update(world.content());
        var viewer = new Viewer(connection, player, catalogs.version());
        viewers.put(connection.id(), viewer);
        servingOrder.add(viewer);
        return viewer;
    }

    /**
     * Starts the frames of a client that another node has welcomed. They begin with a reset, after this node's catalog
     * if the client has another.
     */
    public void takeOver(ClientConnection connection, @Nullable Player player, long catalogHash) {
        var viewer = addViewer(connection, player);
        if (catalogHash != catalogs.hash()) {
            viewer.catalogVersion = Viewer.UNKNOWN_CATALOG;
        }
    }

    /**
     * Ends the frames of a player who has left for another node, and returns the hash of their catalog. Call it after
     * the {@link #publish} of that tick.
     */
    public long handOver(ClientConnection connection) {
        var viewer = viewers.get(connection.id());
        if (viewer != null && !viewer.signals().isEmpty()) {
            frameWriter.sendSignals(viewer, world.tick());
        }
        remove(connection);
        return viewer != null && viewer.catalogVersion == catalogs.version() ? catalogs.hash() : NO_CATALOG;
    }

    /**
     * Leaves a watcher's entities, terrain and catalog to another node until {@link #endRelayedWatch}. This node's
     * frames then carry only events, under the given tick. Call it again as the other node's tick advances.
     */
    public void followRelayedWatch(ClientConnection connection, long tick) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.relayedTick = Math.max(viewer.relayedTick, tick);
            viewer.catalogVersion = Viewer.UNKNOWN_CATALOG;
        }
    }

    /** Passes on an encoded Frame of a relayed watch. */
    public void sendRelayedFrame(ClientConnection connection, byte[] frame, boolean snapshot) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            frameWriter.sendRelayed(viewer, frame, snapshot);
        }
    }

    /** Makes this node's next frame a reset, which discards what the other node has sent. */
    public void endRelayedWatch(ClientConnection connection) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.relayedTick = Viewer.NOT_RELAYED;
            resetViewer(viewer);
        }
    }

    /** Returns whether a client watches a space that is in this node's memory. */
    public boolean isWatching(ClientConnection connection) {
        var viewer = viewers.get(connection.id());
        return viewer != null
                && viewer.watchArea != null
                && viewer.watchArea.space().isLoaded();
    }

    /**
     * Reserves room for a watch under the limit on all watches, or says why there is none. Call {@link #releaseUnusedWatchRegions}
     * once the request has been answered.
     */
    public @Nullable Refusal reserveWatch(ClientConnection connection, Box cells) {
        var viewer = viewers.get(connection.id());
        long regions = FrameBudget.regionsOf(cells);
        if (viewer == null || regions <= viewer.reservedRegions) {
            return null;
        } else if (reservedRegions - viewer.reservedRegions + regions > limits.watchedRegions()) {
            return Refusal.limit("All watches together are limited to " + limits.watchedRegions() + " regions.");
        }
        reserve(viewer, regions);
        return null;
    }

    /** Reduces the connection's reservation to the regions that it actually watches now. */
    public void releaseUnusedWatchRegions(ClientConnection connection) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            reserve(viewer, viewer.watchArea == null ? 0 : FrameBudget.regionsOf(viewer.watchArea.cells()));
        }
    }

    private void reserve(Viewer viewer, long regions) {
        reservedRegions += regions - viewer.reservedRegions;
        viewer.reservedRegions = regions;
    }

    /**
     * Replaces the box that a client without an avatar watches. Call it once the tick's {@code WatchCommand} has
     * succeeded.
     */
    public void watch(ClientConnection connection, Space space, Box cells, int terrainRadius) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.watchArea =
                    new Viewer.WatchArea(space, cells, Position.floorOf(WatchCommand.middleOf(cells)), terrainRadius);
        }
    }

    public void unwatch(ClientConnection connection) {
        var viewer = viewers.get(connection.id());
        if (viewer != null) {
            viewer.watchArea = null;
        }
    }

    /**
     * Starts sending a host the events after {@code afterSeq}, or starts afresh if that is 0. Call it before the tick
     * that runs the rest of the batch.
     */
    public @Nullable Refusal listen(ClientConnection connection, long afterSeq) {
        var viewer = viewers.get(connection.id());
        if (viewer == null) {
            return Refusal.unavailable("The connection is closing.");
        }
        return events.listen(viewer, afterSeq);
    }

    /** Forgets a connection, whether or not it was welcomed. */
    public void remove(ClientConnection connection) {
        var viewer = viewers.remove(connection.id());
        if (viewer != null) {
            servingOrder.remove(viewer);
            resetViewer(viewer);
            events.remove(viewer);
            reserve(viewer, 0);
        }
    }

    /** Sends all clients their frames for a tick. Call it after every tick, before the next. */
    public void publish(TickOutput output, long savedTick) {
        shared.clear();
        catalogs.update(world.content());
        boolean takesTurns = budget.anyWaited();
        budget.beginTick(output.tick());
        events.log.append(output.spaceEvents());
        output.sessionEvents().forEach(this::handleSessionEvent);
        var served = new ArrayList<Viewer>(viewers.size());
        viewPrefetcher.forEach(servingOrder, viewer -> {
            viewer.requestOrder = viewer.connection.takeRequestOrder();
            if (updateView(viewer)) {
                served.add(viewer);
            }
        });
        var bySpace = new HashMap<Space, SpaceChanges>();
        output.spaces().forEach(changed -> bySpace.put(changed.space(), changed));
        replicators.forEach((space, replicator) -> replicator.replicate(bySpace.get(space), output.tick()));
        if (!takesTurns) {
            // Writing a thousand frames takes milliseconds, so the client that has waited longest is answered first.
            served.sort(EARLIEST_REQUEST_FIRST);
        }
        sendFrames(served, output.tick(), savedTick);
        if (budget.anyWaited()) {
            // Viewers that used the budget move to the back, so that those that waited come first on the next tick.
            var usedBudget = served.stream()
                    .filter(viewer -> viewer.lastServedTick == output.tick())
                    .toList();
            servingOrder.removeAll(Set.copyOf(usedBudget));
            servingOrder.addAll(usedBudget);
        }
        limitWaitingSignals();
        events.endTick();
    }

    /** Sends the frames. Snapshots go last, so that they cannot use up the budget of viewers that are up to date. */
    private void sendFrames(List<Viewer> served, long tick, long savedTick) {
        var snapshots = new ArrayList<Viewer>();
        for (int i = 0; i < served.size(); i++) {
            if (i > 0 && i % FRAMES_PER_FLUSH == 0) {
                outbox.flushSockets();
            }
            var viewer = framePrefetcher.get(served, i);
            if (viewer.isSnapshot()) {
                snapshots.add(viewer);
            } else {
                sendOrSkip(viewer, tick, savedTick);
            }
        }
        snapshots.forEach(viewer -> sendOrSkip(viewer, tick, savedTick));
    }

    private void sendOrSkip(Viewer viewer, long tick, long savedTick) {
        if (budget.trySend(viewer)) {
            frameWriter.send(viewer, tick, savedTick);
        } else {
            skip(viewer);
        }
    }

    private void handleSessionEvent(SessionEvent sessionEvent) {
        if (sessionEvent instanceof SessionEvent.Signaled signaled) {
            var viewer = viewers.get(signaled.session());
            if (viewer != null && viewer.connection.isOpen()) {
                viewer.addSignal(signaled.signal());
            }
        }
    }

    /**
     * Assigns a viewer to the replicator of the space that it looks at. Returns whether the viewer gets a frame on this
     * tick.
     */
    private boolean updateView(Viewer viewer) {
        var onlinePlayer = viewer.onlinePlayer();
        var watchArea = viewer.watchArea;
        if (!viewer.connection.isOpen()
                || viewer.connection.isBehind()
                || (viewer.player != null && onlinePlayer == null)) {
            skip(viewer);
            return false;
        } else if (onlinePlayer != null) {
            return updateView(
                    viewer,
                    onlinePlayer.space(),
                    onlinePlayer.avatar(),
                    onlinePlayer.scope(),
                    onlinePlayer.feet(),
                    onlinePlayer.terrainRadius());
        } else if (watchArea != null && watchArea.space().isLoaded()) {
            return updateView(
                    viewer, watchArea.space(), null, watchArea.cells(), watchArea.center(), watchArea.terrainRadius());
        } else if (viewer.replicator != null) {
            viewer.watchArea = null;
            reserve(viewer, 0);
            resetViewer(viewer);
        }
        return true;
    }

    /**
     * Applies a viewer's new scope if the budget allows. Otherwise the viewer keeps its old scope if that is still
     * usable, or gets no frame.
     */
    private boolean updateView(
            Viewer viewer,
            Space space,
            @Nullable Entity body,
            @Nullable Box scope,
            Position center,
            int terrainRadius) {
        var replicator = viewer.replicator;
        // A player who left a space and came back within one tick has a new avatar, and needs a reset too.
        boolean sameSpaceAndAvatar =
                replicator != null && replicator.space().equals(space) && Objects.equals(viewer.body, body);
        boolean unchanged = sameSpaceAndAvatar
                && Objects.equals(scope, viewer.previousScope)
                && terrainRadius == viewer.terrain.radius();
        if (unchanged || budget.tryChangeScope(viewer, scope, terrainRadius)) {
            (replicator != null && sameSpaceAndAvatar ? replicator : enterSpace(viewer, space, body))
                    .updateView(viewer, scope, center, terrainRadius);
        } else if (replicator != null
                && sameSpaceAndAvatar
                && (body == null || viewer.previousScope == null || viewer.wasInScope(body.region()))) {
            replicator.updateView(
                    viewer, viewer.previousScope, body == null ? viewer.center : center, viewer.terrain.radius());
        } else {
            skip(viewer);
            return false;
        }
        return true;
    }

    /**
     * Skips the viewer's frame on this tick, so its next frame is a reset. Its signals and events wait for that frame.
     */
    private void skip(Viewer viewer) {
        resetViewer(viewer);
        if (viewer.signals().size() > MAX_WAITING_SIGNALS) {
            closeAsSlow(viewer, "More than " + MAX_WAITING_SIGNALS + " signals wait for this client to read.");
        } else if (!viewer.signals().isEmpty()) {
            withWaitingSignals.add(viewer);
        }
    }

    private void limitWaitingSignals() {
        long bytes = 0;
        withWaitingSignals.sort(Comparator.comparingLong(Viewer::signalBytes));
        for (var viewer : withWaitingSignals) {
            bytes += viewer.signalBytes();
            if (bytes > limits.waitingSignalBytes()) {
                closeAsSlow(
                        viewer,
                        "The signals that wait for all clients are over the limit of "
                                + (limits.waitingSignalBytes() >> 20) + " MiB, and this client has the most.");
            }
        }
        withWaitingSignals.clear();
    }

    private static void closeAsSlow(Viewer viewer, String reason) {
        viewer.clearSignals();
        viewer.connection.close(ProtoMapper.failure(Refusal.limit(reason)), Disconnect.SLOW);
    }

    private SpaceReplicator enterSpace(Viewer viewer, Space space, @Nullable Entity body) {
        resetViewer(viewer);
        var replicator = replicators.computeIfAbsent(
                space,
                unused -> new SpaceReplicator(
                        space, shared, chunks, budget, world.services().clock().tickRate()));
        viewer.replicator = replicator;
        viewer.body = body;
        replicator.addViewer(viewer);
        return replicator;
    }

    private void resetViewer(Viewer viewer) {
        var replicator = viewer.replicator;
        if (replicator != null) {
            replicator.removeViewer(viewer);
            if (replicator.isEmpty()) {
                replicators.remove(replicator.space());
            }
        }
        viewer.resetView();
    }
}
