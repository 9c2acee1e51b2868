package dev.teem.server.cluster.events;

import dev.teem.server.cluster.events.TickEvents.Kind;
import dev.teem.server.core.World;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.player.Presence;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceEvent;
import dev.teem.server.core.terrain.ColumnWanted;
import dev.teem.server.core.zone.ZoneCrossing;
import dev.teem.server.replication.EventEncoder;
import dev.teem.server.replication.LocalEventFeed;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns this node's events into {@link TickEvents}. It adds what a {@link PresenceTracker} must know and no event tells: where
 * players come from and go to, and which columns are no longer wanted. Tick thread only.
 */
final class TickEventRecorder {
    private final World world;
    private final EventEncoder encoder = new EventEncoder();

    /** The players who have been reported to be on this node, by id. */
    private final Long2ObjectOpenHashMap<Presence> players = new Long2ObjectOpenHashMap<>();

    private final Map<Space, Set<ColumnWanted>> wantedColumns = new HashMap<>();

    TickEventRecorder(World world) {
        this.world = world;
    }

    /** Lists the state between two ticks. From then on, {@link #record} must get every tick until {@link #clear}. */
    TickEvents listState() {
        var changes = new TickEvents.Builder();
        LocalEventFeed.listState(world, event -> {
            track(event);
            add(changes, event.event() instanceof Presence ? Kind.PLAYER_PLACED : Kind.TRACKED_EVENT, event);
        });
        return changes.build();
    }

    TickEvents record(List<SpaceEvent> events) {
        var joining = new LongOpenHashSet();
        for (var event : events) {
            if (event.event() instanceof Presence presence && presence.online()) {
                joining.add(presence.player());
            }
        }
        var changes = new TickEvents.Builder();
        var vanished = new LongArrayList();
        for (var event : events) {
            if (event.event() instanceof EntityStore.Appeared appeared
                    && appeared.entity().isPlayer()) {
                long id = appeared.entity().id();
                // A join's own presence follows its avatar.
                if (players.containsKey(id) || !joining.contains(id)) {
                    place(changes, id, event.space());
                }
            } else if (event.event() instanceof EntityStore.Vanished gone && players.containsKey(gone.id())) {
                vanished.add(gone.id());
            }
            add(changes, track(event) ? Kind.TRACKED_EVENT : Kind.EVENT, event);
        }
        vanished.forEach(id -> departIfGone(changes, id));
        wantedColumns.entrySet().removeIf(entry -> reportSettledColumns(changes, entry.getKey(), entry.getValue()));
        return changes.build();
    }

    void clear() {
        players.clear();
        wantedColumns.clear();
    }

    /** Returns whether the event is one that a {@link PresenceTracker} follows. */
    private boolean track(SpaceEvent event) {
        if (event.event() instanceof Presence presence) {
            if (presence.online()) {
                players.put(presence.player(), presence);
            } else {
                players.remove(presence.player());
            }
            return true;
        } else if (event.event() instanceof ColumnWanted wanted) {
            wantedColumns
                    .computeIfAbsent(event.space(), unused -> new HashSet<>())
                    .add(wanted);
            return true;
        }
        return event.event() instanceof ZoneCrossing;
    }

    private void place(TickEvents.Builder changes, long id, Space space) {
        var player = world.players().playerCache().find(id);
        if (player != null) { // Otherwise the player has moved on within this tick.
            var now = player.presence();
            var event = new SpaceEvent(space, new Presence(id, now.account(), true, now.system()));
            track(event);
            add(changes, Kind.PLAYER_PLACED, event);
        }
    }

    private void departIfGone(TickEvents.Builder changes, long id) {
        Presence presence = world.players().playerCache().findOnline(id) == null ? players.remove(id) : null;
        if (presence != null) {
            add(changes, Kind.PLAYER_DEPARTED, new SpaceEvent("", null, presence));
        }
    }

    /** Reports the columns that the space no longer waits for, and returns whether none is left. */
    private boolean reportSettledColumns(TickEvents.Builder changes, Space space, Set<ColumnWanted> reported) {
        Set<ColumnWanted> wanted = space.isLoaded()
                ? space.view().terrain().columnsAwaitingHost().stream()
                        .map(ColumnWanted::new)
                        .collect(Collectors.toSet())
                : Set.of();
        for (var column : reported) {
            if (!wanted.contains(column)) {
                add(changes, Kind.COLUMN_SETTLED, new SpaceEvent(space, column));
            }
        }
        reported.retainAll(wanted);
        return reported.isEmpty();
    }

    private void add(TickEvents.Builder changes, Kind kind, SpaceEvent event) {
        changes.add(kind, encoder.encode(event, world.tick()));
    }
}
