package dev.teem.server.core.navigation;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Pathfinder;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.navigation.MoveState.Stage;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves the creatures and uncarried drops of one space: plans their walks, runs path searches and lets them fall. No
 * other class moves them. Entities are not updated every tick, only when they get an order, when their path ends, when
 * a terrain edit touches their path, and every few seconds on a long walk.
 *
 * <p>Searches and snapping to the ground wait for their {@link PathBudgets}. The caller charges the cost of
 * {@link #walkStraight} and {@link #walk} to its own budget.
 */
public final class Navigator {
    /** A new target no farther than this from the old one, in blocks, counts as the same chase. */
    private static final double CHASE_BLOCKS = 8;

    private static final int MAX_RETRIES = 3;

    private final Clock clock;
    private final TerrainLoader terrain;
    private final Pathfinder pathfinder;
    private final WorkMeter work;
    private final EntityStore entities;
    private final GroundSnapper groundSnapper;
    private final PathBudgets budgets;
    private final BudgetAccount account;
    private final PathScheduler scheduler;
    private final PathScheduler largeScheduler;
    private final MoveStateTable moveStates;
    private final Long2ObjectLinkedOpenHashMap<WalkResult> ended = new Long2ObjectLinkedOpenHashMap<>(2);

    public Navigator(Clock clock, TerrainQueries queries, EntityStore entities, PathBudgets budgets) {
        this.clock = clock;
        this.terrain = queries.loader();
        this.pathfinder = queries.pathfinder();
        this.work = queries.work();
        this.entities = entities;
        groundSnapper = new GroundSnapper(clock, queries, entities);
        this.budgets = budgets;
        account = openAccount();
        scheduler = new PathScheduler(clock, budgets.searches, budgets.urgentMemory, budgets.leisurelyMemory);
        largeScheduler = new PathScheduler(
                clock, budgets.largeSearches, budgets.largeUrgentMemory, budgets.largeLeisurelyMemory);
        moveStates = new MoveStateTable(clock, entities, scheduler, largeScheduler);
    }

    /** Returns a new account on the routine budgets, for one queue of work in this space. */
    public BudgetAccount openAccount() {
        return new BudgetAccount(work, budgets);
    }

    /**
     * Walks straight toward a point, whose y is ignored, as far as the terrain and the leash allow. Returns false and
     * changes nothing if the creature cannot move that way, or is still coming to rest.
     */
    public boolean walkStraight(Entity creature, Position destination) {
        return startUntargetedWalk(creature, destination, null);
    }

    /**
     * Like {@link #walkStraight}, for wandering. A walker takes only steps that it can take back. A swimmer heads for a
     * random depth, and a flier for a random height within its altitude.
     */
    public boolean stroll(Entity creature, Position destination, SeededRandom random) {
        return startUntargetedWalk(creature, destination, random);
    }

    /** Returns an entity's size and its current way of moving, which its {@code fly} stat and its death can change. */
    public static Body bodyOf(Entity entity) {
        return GroundSnapper.bodyOf(entity);
    }

    /** Starts a stroll if there is a source of random heights for it, and otherwise a straight walk. */
    private boolean startUntargetedWalk(Entity creature, Position destination, @Nullable SeededRandom strollRandom) {
        var moveState = moveStates.of(creature);
        if (!creature.isInWorld()
                || creature.stats().speed() <= 0
                || (moveState != null && moveState.isComingToRest())) {
            return false;
        }
        var here = entities.positionOf(creature);
        var planner = plannerFor(creature, true);
        var route = strollRandom == null
                ? planner.routeToward(here, destination)
                : planner.strollToward(here, destination, strollRandom);
        if (route == null || (strollRandom == null ? route.end().groundDistance(here) == 0 : route.isZeroLength())) {
            return false;
        }
        ended.remove(creature.id());
        startRoute(creature, route, null, false);
        return true;
    }

    /**
     * Starts a walk to a target, with a path search if needed, and replaces any current walk. {@link #takeEnded}
     * reports the result.
     */
    public void walk(Entity creature, PathTarget pathTarget) {
        ended.remove(creature.id());
        var moveState = moveStates.of(creature);
        if (moveState != null && moveState.isComingToRest()) {
            moveState.targetSetTick = moveState.pathTarget == null ? clock.now() : moveState.targetSetTick;
            moveState.pathTarget = pathTarget;
        } else {
            planWalk(creature, pathTarget);
        }
    }

    /** Ends a walk without reporting a result. The entity stays where it is, or falls if it was in mid-step. */
    public void stop(Entity entity) {
        ended.remove(entity.id());
        bringToRest(entity, null);
    }

    /** Returns whether the entity is searching for a path, walking, or waiting to start a walk. */
    public boolean isWalking(Entity entity) {
        var moveState = moveStates.of(entity);
        return moveState != null && (moveState.pathTarget != null || moveState.stage == Stage.UNDER_WAY);
    }

    /** Updates a creature's movement after its speed or its way of moving has changed. */
    public void onMovementStatsChanged(Entity creature) {
        var moveState = moveStates.of(creature);
        if (moveState == null || moveState.isComingToRest()) {
            snapToGround(creature);
        } else if (moveState.pathTarget != null) {
            if (moveState.search != null) {
                // The search follows the old way of moving, so it cannot be reused.
                moveStates.end(moveState);
            }
            replan(creature, moveState.pathTarget);
        } else if (creature.arrivalTick() > clock.now()) {
            retimeUntargetedWalk(creature);
        }
    }

    /** Without budget the walk ends instead. That reads no terrain, and so is not charged. */
    private void retimeUntargetedWalk(Entity creature) {
        if (!hasBudgetFor(creature)) {
            finish(creature, false);
            return;
        }
        long mark = account.mark();
        if (!walkStraight(creature, creature.destination())) {
            finish(creature, false);
        }
        charge(creature, mark);
    }

    /**
     * Returns where a body that is put at a position would be: there, where it is moved to out of solid blocks or into
     * water, and where it comes to rest. If the terrain is not resident, only the first is known. Changes nothing.
     */
    public Stream<Position> placesOnArrival(Body body, Position at) {
        return groundSnapper.placesOnArrival(body, at);
    }

    /** Returns whether a creature swims, and would find no water if it were put at a position. */
    public boolean wouldStrand(Entity creature, Position at) {
        return groundSnapper.wouldStrand(creature, at);
    }

    /** Moves an entity to a position at once and snaps it to the ground. Any walk ends without reporting a result. */
    public void teleport(Entity entity, Position at) {
        groundSnapper.forget(entity);
        entities.move(entity, Path.standing(at, clock.now(), entity.path().yaw(), 0));
        stop(entity);
    }

    /**
     * Lifts an entity out of solid blocks and lets it fall, once its terrain is resident. A walk to a target continues
     * afterwards.
     */
    public void snapToGround(Entity entity) {
        var moveState = moveStates.of(entity);
        if (moveState == null || moveState.stage != Stage.FALLING || !entity.isAlive()) {
            invalidatePath(entity);
        }
    }

    /**
     * Handles terrain edits. Walks to a target that an edit touches are replanned, walks without a target end, and
     * standing entities are snapped to the ground.
     */
    public void onEdits(List<Box> edits, Predicate<Entity> isCarried) {
        if (edits.isEmpty()) {
            return;
        }
        for (var entity : moveStates.touchedBy(edits)) {
            if (!isCarried.test(entity)) {
                invalidatePath(entity);
            }
        }
    }

    /**
     * Handles a new export of the level, for one entity. If it is now inside geometry or off the floor, it is moved to
     * the nearest floor when the budget allows. A walk to a target is replanned, and any other walk ends.
     */
    public void onLevelReplaced(Entity entity) {
        groundSnapper.markMayBeDisplaced(entity);
        invalidatePath(entity);
    }

    /** Handles a creature that comes from disk, since it may have been saved on an earlier export of the level. */
    public void onRestored(Entity creature) {
        if (groundSnapper.isDisplaced(creature)) {
            onLevelReplaced(creature);
        }
    }

    /** Discards the navigation state of an entity. Its path is not changed. */
    public void forget(Entity entity) {
        ended.remove(entity.id());
        moveStates.forget(entity);
        groundSnapper.forget(entity);
    }

    /** Advances the searches, as far as this tick's budget goes. */
    public void runSearches() {
        scheduler.runSearches(this::onSearchEnded);
        budgets.searches.addToTotal(largeScheduler.runSearches(this::onSearchEnded));
    }

    /**
     * Returns the walks that end on this tick, and the walks found impossible since the last call. Call this every
     * tick, because it also runs timers and postponed work.
     */
    public List<WalkResult> takeEnded() {
        resumePostponed(false);
        resumePostponed(true);
        for (MoveState moveState; (moveState = moveStates.pollDue()) != null; ) {
            onTimer(moveState);
        }
        if (ended.isEmpty()) {
            return List.of();
        }
        var taken = List.copyOf(ended.values());
        ended.clear();
        return taken;
    }

    public boolean isIdle() {
        return moveStates.isEmpty() && ended.isEmpty();
    }

    private void planWalk(Entity creature, PathTarget pathTarget) {
        if (!creature.isInWorld()) {
            finish(creature, false);
        } else if (groundSnapper.canStartWalk(creature)) {
            planWalkFromHere(creature, pathTarget);
        } else {
            bringToRest(creature, pathTarget);
        }
    }

    private void planWalkFromHere(Entity creature, PathTarget pathTarget) {
        var here = entities.positionOf(creature);
        var leash = leashOf(pathTarget.leashed() ? creature.home() : null, here);
        var planner = pathfinder.plannerFor(GroundSnapper.bodyOf(creature), leash);
        boolean inRange = here.groundDistance(pathTarget.to()) <= PathTarget.MAX_BLOCKS;
        var route = inRange ? planner.directRoute(here, pathTarget) : null;
        if (route != null) {
            startRoute(creature, route, pathTarget, false);
        } else if (inRange
                && creature.stats().speed() > 0
                && (pathTarget.acceptsNearest() || leash.comesWithin(pathTarget.arriveWithin(), pathTarget.to()))) {
            searchOrRetarget(creature, pathTarget, planner);
        } else {
            finish(creature, false);
        }
    }

    /**
     * Starts a path search, or retargets the running search. A creature whose target has moved only a little keeps
     * walking and keeps its explored nodes. Any other creature stops while it searches.
     */
    private void searchOrRetarget(Entity creature, PathTarget pathTarget, RoutePlanner planner) {
        var moveState = moveStates.of(creature);
        if (moveState == null || moveState.pathTarget == null || !isSameChase(moveState.pathTarget, pathTarget)) {
            groundSnapper.bringToRest(creature);
        } else if (moveState.search != null
                && terrain.isResident(creature.size().cellsAt(pathTarget.to()))) {
            moveState.pathTarget = pathTarget;
            moveState.search.retarget(pathTarget);
            return;
        }
        startSearch(creature, pathTarget, planner, 0);
    }

    private static boolean isSameChase(PathTarget old, PathTarget pathTarget) {
        return old.to().isWithin(CHASE_BLOCKS, pathTarget.to())
                && pathTarget.equals(new PathTarget(
                        pathTarget.to(),
                        pathTarget.arriveWithin(),
                        old.priority(),
                        old.leashed(),
                        old.maxNodes(),
                        old.acceptsNearest()));
    }

    private void startSearch(Entity creature, PathTarget pathTarget, RoutePlanner planner, int retries) {
        var moveState = new MoveState(creature, Stage.SEARCHING, pathTarget, clock.now());
        moveState.search = planner.newSearch(() -> creature.positionAt(clock.now()), pathTarget);
        moveState.retries = retries;
        moveStates.begin(moveState);
    }

    private void onSearchEnded(PathSearch search) {
        var moveState = moveStates.ownerOf(search);
        var creature = moveState.entity;
        var route = search.route();
        boolean worthRetrying = search.state() == PathSearch.State.OUTDATED
                ? moveState.retries < MAX_RETRIES
                : moveState.sawEdit && moveState.retries == 0;
        if (!creature.isInWorld()) {
            forget(creature);
        } else if (route != null) {
            startRoute(creature, route, search.pathTarget(), search.endsShort());
        } else if (worthRetrying && !hasBudgetFor(creature)) {
            postpone(creature, search.pathTarget());
        } else if (worthRetrying) {
            long mark = account.mark();
            groundSnapper.bringToRest(creature);
            charge(creature, mark);
            startSearch(
                    creature,
                    search.pathTarget(),
                    plannerFor(creature, search.pathTarget().leashed()),
                    moveState.retries + 1);
        } else {
            finish(creature, false);
        }
    }

    private void startRoute(Entity creature, Route route, @Nullable PathTarget pathTarget, boolean endsShort) {
        if (route.isZeroLength() || creature.stats().speed() <= 0) {
            finish(creature, route.isZeroLength() && !endsShort);
            return;
        }
        entities.move(creature, PathTiming.walking(creature, route, clock));
        if (pathTarget == null) {
            moveStates.beginUntargetedWalk(creature);
        } else {
            var moveState = new MoveState(creature, Stage.UNDER_WAY, pathTarget, clock.now());
            moveState.endsShort = endsShort;
            moveStates.begin(moveState);
        }
    }

    private void finish(Entity creature, boolean reached) {
        bringToRest(creature, null);
        ended.put(creature.id(), new WalkResult(creature, reached));
    }

    /** Brings an entity to rest, and then walks it to the target, if there is one. */
    private void bringToRest(Entity entity, @Nullable PathTarget pathTarget) {
        moveStates.end(entity);
        if (!entity.isInWorld()) {
            return;
        }
        if (hasBudgetFor(entity)) {
            bringToRestNow(entity, pathTarget);
        } else {
            postpone(entity, pathTarget);
        }
    }

    private void bringToRestNow(Entity entity, @Nullable PathTarget pathTarget) {
        long mark = account.mark();
        if (!groundSnapper.bringToRest(entity)) {
            moveStates.begin(new MoveState(entity, Stage.AWAITING_TERRAIN, pathTarget, clock.now()));
        } else if (entity.arrivalTick() > clock.now()) {
            moveStates.begin(new MoveState(entity, Stage.FALLING, pathTarget, clock.now()));
        } else if (pathTarget != null && groundSnapper.canStartWalk(entity)) {
            planWalkFromHere(entity, pathTarget);
        } else if (pathTarget != null) {
            // The entity is at rest where no walk can start, as when the terrain has no room for it anywhere near.
            ended.put(entity.id(), new WalkResult(entity, false));
        }
        charge(entity, mark);
    }

    /** Plans a new path to a target, on this tick if the budget allows. */
    private void replan(Entity creature, PathTarget pathTarget) {
        if (creature.isInWorld() && !hasBudgetFor(creature)) {
            postpone(creature, pathTarget);
            return;
        }
        long mark = account.mark();
        planWalk(creature, pathTarget);
        charge(creature, mark);
    }

    private boolean hasBudgetFor(Entity entity) {
        boolean large = Body.isLarge(entity.size());
        return moveStates.postponed(large).isEmpty() && account.tryBegin(large);
    }

    private void charge(Entity entity, long mark) {
        account.charge(Body.isLarge(entity.size()), mark);
    }

    /**
     * Queues an entity until there is budget for it. The entity stands still meanwhile, because its path may now be
     * blocked.
     */
    private void postpone(Entity entity, @Nullable PathTarget pathTarget) {
        groundSnapper.freeze(entity);
        moveStates.begin(new MoveState(entity, Stage.AWAITING_BUDGET, pathTarget, clock.now()));
    }

    private void resumePostponed(boolean large) {
        var waiting = moveStates.postponed(large);
        while (!waiting.isEmpty() && account.tryBegin(large)) {
            var moveState = waiting.iterator().next();
            moveStates.end(moveState);
            if (moveState.entity.isInWorld()) {
                bringToRestNow(moveState.entity, moveState.entity.isAlive() ? moveState.pathTarget : null);
            }
        }
    }

    /** Handles an entity whose path may no longer be valid: replans its walk, or brings it to rest. */
    private void invalidatePath(Entity entity) {
        var moveState = moveStates.of(entity);
        if (moveState != null && moveState.stage == Stage.AWAITING_BUDGET && entity.isAlive()) {
            return;
        }
        moveStates.end(entity);
        if (moveState == null || !entity.isAlive()) {
            bringToRest(entity, null);
        } else if (moveState.isComingToRest()) {
            bringToRest(entity, moveState.pathTarget);
        } else if (moveState.pathTarget != null) {
            replan(entity, moveState.pathTarget);
        } else {
            finish(entity, false);
        }
    }

    private void onTimer(MoveState moveState) {
        var entity = moveState.entity;
        if (!entity.isInWorld()) {
            forget(entity);
        } else if (moveState.stage == Stage.AWAITING_TERRAIN) {
            checkTerrain(moveState);
        } else if (moveState.search != null || entity.arrivalTick() > clock.now()) {
            SweptVolume.requestTerrain(terrain, entity.size(), PathTiming.remainingPoints(entity.path(), clock.now()));
            if (moveState.search != null) {
                moveState.search.keepTerrainLoaded();
            }
            moveStates.scheduleTimer(moveState);
        } else if (moveState.stage == Stage.FALLING) {
            bringToRest(entity, moveState.pathTarget);
        } else {
            moveStates.end(moveState);
            ended.put(entity.id(), new WalkResult(entity, !moveState.endsShort));
        }
    }

    private void checkTerrain(MoveState moveState) {
        var entity = moveState.entity;
        if (terrain.requestLoad(entity.size().cellsAt(entities.positionOf(entity)))) {
            bringToRest(entity, moveState.pathTarget);
        } else if (moveState.pathTarget != null
                && clock.hasPassed(moveState.targetSetTick, PathSearch.TERRAIN_TIMEOUT_SECONDS)) {
            finish(entity, false);
        } else {
            moveStates.scheduleTimer(moveState);
        }
    }

    private RoutePlanner plannerFor(Entity creature, boolean leashed) {
        var leash = leashOf(leashed ? creature.home() : null, entities.positionOf(creature));
        return pathfinder.plannerFor(GroundSnapper.bodyOf(creature), leash);
    }

    /**
     * Returns the leash for a walk from a position. If the creature is already outside its leash, the radius grows to
     * its current distance.
     */
    private static Leash leashOf(@Nullable Home home, Position here) {
        if (home == null || home.leash() == Home.NO_LEASH) {
            return Leash.NONE;
        }
        var center = Position.floorOf(home.cell());
        return new Leash(center, Math.max(home.leash(), center.groundDistance(here)));
    }
}
