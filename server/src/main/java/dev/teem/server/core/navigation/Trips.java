package dev.teem.server.core.navigation;

import dev.teem.content.Box;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Path;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the {@link Trip}s of one space. It finds them by entity, by due timer, and by the terrain edits that touch
 * them.
 */
final class Trips {
    /** Terrain is unloaded after 10 s without use, so a moving entity marks its terrain as used at this interval. */
    private static final int KEEP_TERRAIN_SECONDS = 5;

    /** An edit finds paths up to this long, in blocks, by looking at the entities in nearby regions. */
    private static final int SHORT_BLOCKS = 32;

    /** How far from its line a search is likely to care about an edit, in blocks. */
    private static final int SEARCH_MARGIN_BLOCKS = 64;

    private final Clock clock;
    private final Entities entities;
    private final Searches searches;
    private final Searches largeSearches;
    /**
     * A finished walk without a target stays in this map and is reused, so that wandering creates no objects for the
     * garbage collector to copy.
     */
    private final Long2ObjectOpenHashMap<Trip> byEntity = new Long2ObjectOpenHashMap<>(2);

    private final TickQueue<Trip> timers =
            new TickQueue<>(trip -> trip.entity.glance(), (trip, tick) -> !trip.over && trip.dueTick == tick);

    /** Searches and long paths, which every edit is checked against. */
    private final Set<Trip> farReaching = new LinkedHashSet<>(2);

    // The move states that wait for budget, oldest first.
    private final Set<Trip> postponed = new LinkedHashSet<>(2);
    private final Set<Trip> largePostponed = new LinkedHashSet<>(2);

    private int unfinished;

    Trips(Clock clock, Entities entities, Searches searches, Searches largeSearches) {
        this.largeSearches = largeSearches;
        this.clock = clock;
        this.entities = entities;
        this.searches = searches;
    }

    @Nullable
    Trip of(Entity entity) {
        var trip = byEntity.get(entity.id());
        return trip == null || trip.over ? null : trip;
    }

    boolean isEmpty() {
        return unfinished == 0;
    }

    /** Replaces an entity's move state. The entity must already have its new path. */
    void begin(Trip trip) {
        end(trip.entity);
        byEntity.put(trip.entity.id(), trip);
        start(trip);
    }

    /** Like {@link #begin}, for a straight walk without a target. */
    void beginStroll(Entity entity) {
        var last = byEntity.get(entity.id());
        if (last != null && last.isStroll()) {
            end(last);
            start(last);
        } else {
            begin(new Trip(entity, Trip.Stage.UNDER_WAY, null, clock.now()));
        }
    }

    private void start(Trip trip) {
        trip.over = false;
        unfinished++;
        if (trip.stage == Trip.Stage.AWAITING_BUDGET) {
            postponed(trip.large).add(trip);
            return;
        }
        if (trip.search != null) {
            (trip.large ? largeSearches : searches).add(trip.search);
        }
        if (trip.search != null || reachInBlocks(trip.entity) > SHORT_BLOCKS) {
            farReaching.add(trip);
        }
        remindLater(trip);
    }

    void end(Entity entity) {
        var trip = of(entity);
        if (trip != null) {
            end(trip);
        }
    }

    void end(Trip trip) {
        if (trip.over) {
            return;
        }
        trip.over = true;
        unfinished--;
        if (!trip.isStroll()) {
            byEntity.remove(trip.entity.id());
        }
        if (!farReaching.isEmpty()) {
            farReaching.remove(trip);
        }
        if (trip.search != null) {
            (trip.large ? largeSearches : searches).remove(trip.search);
        } else if (trip.stage == Trip.Stage.AWAITING_BUDGET) {
            postponed(trip.large).remove(trip);
        }
    }

    /** Returns the move states of large or of ordinary bodies that wait for budget, oldest first. The set is live. */
    Set<Trip> postponed(boolean large) {
        return large ? largePostponed : postponed;
    }

    void forget(Entity entity) {
        end(entity);
        byEntity.remove(entity.id());
    }

    void remindLater(Trip trip) {
        long keepTerrain = clock.now() + clock.seconds(KEEP_TERRAIN_SECONDS);
        trip.dueTick = switch (trip.stage) {
            case AWAITING_TERRAIN -> Settling.nextTerrainCheck(clock, trip.startTick);
            case SEARCHING, AWAITING_BUDGET -> keepTerrain;
            case FALLING, UNDER_WAY -> Math.min(keepTerrain, trip.entity.arrivalTick());
        };
        timers.add(trip.dueTick, trip);
    }

    /** Returns the next move state whose timer is due, or null. */
    @Nullable
    Trip pollDue() {
        for (Trip trip; (trip = timers.poll(clock.now())) != null; ) {
            if (!trip.over && trip.dueTick == timers.polledTick()) {
                return trip;
            }
        }
        return null;
    }

    /**
     * Returns the creatures and drops whose position, floor or remaining path lies in an edited box. Also notifies
     * running searches of the edits.
     */
    Set<Entity> touchedBy(List<Box> boxes) {
        var edits = new EditTree(boxes);
        var touched = new LinkedHashSet<Entity>();
        for (var trip : farReaching) {
            collect(trip.entity, edits, touched);
            if (trip.search != null) {
                var line = Box.between(
                        entities.positionOf(trip.entity).cell(),
                        trip.search.goal().to().cell());
                trip.search.noteEdits(edits);
                trip.sawEdit |= edits.anyMatch(Boxes.grown(line, SEARCH_MARGIN_BLOCKS)::intersects);
            }
        }
        var regions = new LongLinkedOpenHashSet();
        boxes.forEach(edit -> Regions.forEachTouching(Boxes.grown(edit, SHORT_BLOCKS), regions::add));
        for (long region : regions.toLongArray()) {
            for (var kind : List.of(Kind.CREATURE, Kind.DROP)) {
                entities.in(region, kind).forEach(entity -> collect(entity, edits, touched));
            }
        }
        return touched;
    }

    private void collect(Entity entity, EditTree edits, Set<Entity> touched) {
        var bounds = Boxes.around(entity.path().from().cell(), reachInBlocks(entity));
        if (edits.anyMatch(bounds::intersects)) {
            var ahead = Swath.ahead(entity.path(), clock.now());
            if (edits.anyMatch(edit -> bounds.intersects(edit) && Swath.meets(entity.size(), ahead, edit))) {
                touched.add(entity);
            }
        }
    }

    /**
     * Returns an upper bound, in blocks along any axis, on the distance from any point of an entity's path to any cell
     * that the path uses.
     */
    private static int reachInBlocks(Entity entity) {
        Path path = entity.path();
        long units = Math.max(entity.size().halfWidth(), entity.size().height());
        for (int leg = 0; leg < path.legCount(); leg++) {
            units += Math.max(Math.abs(path.dy(leg)), Math.max(Math.abs(path.dx(leg)), Math.abs(path.dz(leg))));
        }
        return (int) (units / Position.BLOCK) + 2;
    }
}
