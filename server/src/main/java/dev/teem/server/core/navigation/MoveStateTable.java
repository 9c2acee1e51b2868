package dev.teem.server.core.navigation;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.path.EditTree;
import dev.teem.server.core.geometry.path.PathSearch;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the {@link MoveState}s of one space. It finds them by entity, by due timer, and by the terrain edits that touch
 * them.
 */
final class MoveStateTable {
    /** Terrain is unloaded after 10 s without use, so a moving entity marks its terrain as used at this interval. */
    private static final int KEEP_TERRAIN_SECONDS = 5;

    /** An edit finds paths up to this long, in blocks, by looking at the entities in nearby regions. */
    private static final int SHORT_PATH_BLOCKS = 32;

    /** How far from its line a search is likely to care about an edit, in blocks. */
    private static final int SEARCH_MARGIN_BLOCKS = 64;

    private final Clock clock;
    private final EntityStore entities;
    private final PathScheduler scheduler;
    private final PathScheduler largeScheduler;
    /**
     * A finished walk without a target stays in this map and is reused, so that wandering creates no objects for the
     * garbage collector to copy.
     */
    private final Long2ObjectOpenHashMap<MoveState> byEntity = new Long2ObjectOpenHashMap<>(2);

    private final TickQueue<MoveState> timers = new TickQueue<>(
            moveState -> moveState.entity.prefetch(),
            (moveState, tick) -> !moveState.ended && moveState.dueTick == tick);

    /** Searches and long paths, which every edit is checked against. */
    private final Set<MoveState> farReaching = new LinkedHashSet<>(2);

    // The move states that wait for budget, oldest first.
    private final Set<MoveState> postponed = new LinkedHashSet<>(2);
    private final Set<MoveState> largePostponed = new LinkedHashSet<>(2);

    private final Map<PathSearch, MoveState> bySearch = new HashMap<>(2);

    private int unfinished;

    MoveStateTable(Clock clock, EntityStore entities, PathScheduler scheduler, PathScheduler largeScheduler) {
        this.largeScheduler = largeScheduler;
        this.clock = clock;
        this.entities = entities;
        this.scheduler = scheduler;
    }

    @Nullable
    MoveState of(Entity entity) {
        var moveState = byEntity.get(entity.id());
        return moveState == null || moveState.ended ? null : moveState;
    }

    /** Returns the move state that a search was started for. That move state must not have ended. */
    MoveState ownerOf(PathSearch search) {
        return requireNonNull(bySearch.get(search));
    }

    boolean isEmpty() {
        return unfinished == 0;
    }

    /** Replaces an entity's move state. The entity must already have its new path. */
    void begin(MoveState moveState) {
        end(moveState.entity);
        byEntity.put(moveState.entity.id(), moveState);
        start(moveState);
    }

    /** Like {@link #begin}, for a straight walk without a target. */
    void beginUntargetedWalk(Entity entity) {
        var last = byEntity.get(entity.id());
        if (last != null && last.isUntargetedWalk()) {
            end(last);
            start(last);
        } else {
            begin(new MoveState(entity, MoveState.Stage.UNDER_WAY, null, clock.now()));
        }
    }

    private void start(MoveState moveState) {
        moveState.ended = false;
        unfinished++;
        if (moveState.stage == MoveState.Stage.AWAITING_BUDGET) {
            postponed(moveState.large).add(moveState);
            return;
        }
        if (moveState.search != null) {
            (moveState.large ? largeScheduler : scheduler).add(moveState.search);
            bySearch.put(moveState.search, moveState);
        }
        if (moveState.search != null || reachInBlocks(moveState.entity) > SHORT_PATH_BLOCKS) {
            farReaching.add(moveState);
        }
        scheduleTimer(moveState);
    }

    void end(Entity entity) {
        var moveState = of(entity);
        if (moveState != null) {
            end(moveState);
        }
    }

    void end(MoveState moveState) {
        if (moveState.ended) {
            return;
        }
        moveState.ended = true;
        unfinished--;
        if (!moveState.isUntargetedWalk()) {
            byEntity.remove(moveState.entity.id());
        }
        if (!farReaching.isEmpty()) {
            farReaching.remove(moveState);
        }
        if (moveState.search != null) {
            (moveState.large ? largeScheduler : scheduler).remove(moveState.search);
            bySearch.remove(moveState.search);
        } else if (moveState.stage == MoveState.Stage.AWAITING_BUDGET) {
            postponed(moveState.large).remove(moveState);
        }
    }

    /** Returns the move states of large or of ordinary bodies that wait for budget, oldest first. The set is live. */
    Set<MoveState> postponed(boolean large) {
        return large ? largePostponed : postponed;
    }

    void forget(Entity entity) {
        end(entity);
        byEntity.remove(entity.id());
    }

    void scheduleTimer(MoveState moveState) {
        long keepTerrain = clock.now() + clock.secondsToTicks(KEEP_TERRAIN_SECONDS);
        moveState.dueTick = switch (moveState.stage) {
            case AWAITING_TERRAIN -> GroundSnapper.nextTerrainCheck(clock, moveState.startTick);
            case SEARCHING, AWAITING_BUDGET -> keepTerrain;
            case FALLING, UNDER_WAY -> Math.min(keepTerrain, moveState.entity.arrivalTick());
        };
        timers.add(moveState.dueTick, moveState);
    }

    /** Returns the next move state whose timer is due, or null. */
    @Nullable
    MoveState pollDue() {
        for (MoveState moveState; (moveState = timers.poll(clock.now())) != null; ) {
            if (!moveState.ended && moveState.dueTick == timers.polledTick()) {
                return moveState;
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
        for (var moveState : farReaching) {
            collect(moveState.entity, edits, touched);
            if (moveState.search != null) {
                var line = Box.between(
                        entities.positionOf(moveState.entity).cell(),
                        moveState.search.pathTarget().to().cell());
                moveState.search.onEdits(edits);
                moveState.sawEdit |= edits.anyMatch(Boxes.grown(line, SEARCH_MARGIN_BLOCKS)::intersects);
            }
        }
        var regions = new LongLinkedOpenHashSet();
        boxes.forEach(edit -> Regions.forEachTouching(Boxes.grown(edit, SHORT_PATH_BLOCKS), regions::add));
        for (long region : regions.toLongArray()) {
            for (var kind : List.of(EntityKind.CREATURE, EntityKind.DROP)) {
                entities.inRegion(region, kind).forEach(entity -> collect(entity, edits, touched));
            }
        }
        return touched;
    }

    private void collect(Entity entity, EditTree edits, Set<Entity> touched) {
        var bounds = Boxes.around(entity.path().from().cell(), reachInBlocks(entity));
        if (edits.anyMatch(bounds::intersects)) {
            var ahead = PathTiming.remainingPoints(entity.path(), clock.now());
            if (edits.anyMatch(edit -> bounds.intersects(edit) && SweptVolume.intersects(entity.size(), ahead, edit))) {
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
