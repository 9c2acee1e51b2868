package dev.teem.server.core.navigation;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.navigation.Trip.Stage;
import dev.teem.server.core.terrain.Terrain;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves the creatures and uncarried drops of one space: plans their walks, runs path searches and lets them fall. No
 * other class moves them. Entities are not updated every tick, only when they get an order, when their path ends, when
 * a terrain edit touches their path, and every few seconds on a long walk.
 *
 * <p>Searches and snapping to the ground wait for their {@link PathBudgets}. The caller charges the cost of
 * {@link #stroll} and {@link #walk} to its own budget.
 */
public final class Navigator {
    /** A new target no farther than this from the old one, in blocks, counts as the same chase. */
    private static final double CHASE_BLOCKS = 8;

    private static final int MAX_RETRIES = 3;

    private final Clock clock;
    private final Terrain terrain;
    private final Footing footing;
    private final Entities entities;
    private final Settling settling;
    private final PathBudgets budgets;
    private final WorkAccount account;
    private final Searches searches;
    private final Searches largeSearches;
    private final Trips trips;
    private final Long2ObjectLinkedOpenHashMap<WalkEnd> ended = new Long2ObjectLinkedOpenHashMap<>(2);

    public Navigator(Clock clock, Terrain terrain, Footing footing, Entities entities, PathBudgets budgets) {
        this.clock = clock;
        this.terrain = terrain;
        this.footing = footing;
        this.entities = entities;
        settling = new Settling(clock, terrain, footing, entities);
        this.budgets = budgets;
        account = openAccount();
        searches = new Searches(clock, budgets.searches, budgets.urgentMemory, budgets.leisurelyMemory);
        largeSearches =
                new Searches(clock, budgets.largeSearches, budgets.largeUrgentMemory, budgets.largeLeisurelyMemory);
        trips = new Trips(clock, entities, searches, largeSearches);
    }

    /** Returns a new account on the routine budgets, for one queue of work in this space. */
    public WorkAccount openAccount() {
        return new WorkAccount(footing, budgets);
    }

    /**
     * Walks straight toward a point, whose y is ignored, as far as the terrain and the leash allow. Returns false and
     * changes nothing if the creature cannot move that way, or is still coming to rest.
     */
    public boolean stroll(Entity creature, Position goal) {
        var trip = trips.of(creature);
        if (!creature.isAbroad() || creature.stats().speed() <= 0 || (trip != null && trip.isSettling())) {
            return false;
        }
        var here = entities.positionOf(creature);
        var route = wayfinder(creature, true).stroll(here, goal);
        if (route == null || route.end().groundDistance(here) == 0) {
            return false;
        }
        ended.remove(creature.id());
        setOut(creature, route, null);
        return true;
    }

    /**
     * Starts a walk to a target, with a path search if needed, and replaces any current walk. {@link #takeEnded}
     * reports the result.
     */
    public void walk(Entity creature, Goal goal) {
        ended.remove(creature.id());
        var trip = trips.of(creature);
        if (trip != null && trip.isSettling()) {
            trip.goalTick = trip.goal == null ? clock.now() : trip.goalTick;
            trip.goal = goal;
        } else {
            pursue(creature, goal);
        }
    }

    /** Ends a walk without reporting a result. The entity stays where it is, or falls if it was in mid-step. */
    public void stop(Entity entity) {
        ended.remove(entity.id());
        rest(entity, null);
    }

    /** Returns whether the entity is searching for a path, walking, or waiting to start a walk. */
    public boolean isWalking(Entity entity) {
        var trip = trips.of(entity);
        return trip != null && (trip.goal != null || trip.stage == Stage.UNDER_WAY);
    }

    /** Updates a creature's movement after its speed or its ability to fly has changed. */
    public void retime(Entity creature) {
        var trip = trips.of(creature);
        if (trip == null || trip.isSettling()) {
            settle(creature);
        } else if (trip.goal != null) {
            replan(creature, trip.goal);
        } else if (creature.arrivalTick() > clock.now()) {
            long mark = account.mark();
            if (!mayWorkOn(creature) || !stroll(creature, creature.destination())) {
                finish(creature, false);
            }
            charge(creature, mark);
        }
    }

    /** Moves an entity to a position at once and snaps it to the ground. Any walk ends without reporting a result. */
    public void place(Entity entity, Position at) {
        entities.move(entity, Path.standing(at, clock.now(), entity.path().yaw(), 0));
        stop(entity);
    }

    /**
     * Lifts an entity out of solid blocks and lets it fall, once its terrain is resident. A walk to a target continues
     * afterwards.
     */
    public void settle(Entity entity) {
        var trip = trips.of(entity);
        if (trip == null || trip.stage != Stage.FALLING || !entity.isAlive()) {
            disturb(entity);
        }
    }

    /**
     * Handles terrain edits. Walks to a target that an edit touches are replanned, walks without a target end, and
     * standing entities are snapped to the ground.
     */
    public void noteEdits(List<Box> edits, Predicate<Entity> isCarried) {
        if (edits.isEmpty()) {
            return;
        }
        for (var entity : trips.touchedBy(edits)) {
            if (!isCarried.test(entity)) {
                disturb(entity);
            }
        }
    }

    /** Discards the navigation state of an entity. Its path is not changed. */
    public void forget(Entity entity) {
        ended.remove(entity.id());
        trips.forget(entity);
    }

    /** Advances the searches, as far as this tick's budget goes. */
    public void plan() {
        searches.serve(this::conclude);
        budgets.searches.addToTotal(largeSearches.serve(this::conclude));
    }

    /**
     * Returns the walks that end on this tick, and the walks found impossible since the last call. Call this every
     * tick, because it also runs timers and postponed work.
     */
    public List<WalkEnd> takeEnded() {
        resumePostponed(false);
        resumePostponed(true);
        for (Trip trip; (trip = trips.pollDue()) != null; ) {
            attend(trip);
        }
        if (ended.isEmpty()) {
            return List.of();
        }
        var taken = List.copyOf(ended.values());
        ended.clear();
        return taken;
    }

    public boolean isIdle() {
        return trips.isEmpty() && ended.isEmpty();
    }

    private void pursue(Entity creature, Goal goal) {
        if (!creature.isAbroad()) {
            finish(creature, false);
            return;
        }
        if (!settling.canSetOut(creature)) {
            rest(creature, goal);
            return;
        }
        var here = entities.positionOf(creature);
        var wayfinder = wayfinder(creature, goal.leashed());
        boolean inRange = here.groundDistance(goal.to()) <= Goal.MAX_BLOCKS;
        var route = inRange ? wayfinder.direct(here, goal) : null;
        if (route != null) {
            setOut(creature, route, goal);
        } else if (inRange && creature.stats().speed() > 0 && wayfinder.leash.comesWithin(goal.within(), goal.to())) {
            searchOrTurn(creature, goal, wayfinder);
        } else {
            finish(creature, false);
        }
    }

    /**
     * Starts a path search, or retargets the running search. A creature whose target has moved only a little keeps
     * walking and keeps its explored nodes. Any other creature stops while it searches.
     */
    private void searchOrTurn(Entity creature, Goal goal, Wayfinder wayfinder) {
        var trip = trips.of(creature);
        if (trip == null || trip.goal == null || !isSameQuarry(trip.goal, goal)) {
            settling.bringToRest(creature);
        } else if (trip.search != null && terrain.isResident(creature.size().cellsAt(goal.to()))) {
            trip.goal = goal;
            trip.search.turnTo(goal);
            return;
        }
        search(creature, goal, wayfinder, 0);
    }

    private static boolean isSameQuarry(Goal old, Goal goal) {
        return old.to().isWithin(CHASE_BLOCKS, goal.to())
                && goal.equals(new Goal(goal.to(), goal.within(), old.urgency(), old.leashed(), old.maxNodes()));
    }

    private void search(Entity creature, Goal goal, Wayfinder wayfinder, int retries) {
        var trip = new Trip(creature, Stage.SEARCHING, goal, clock.now());
        trip.search = new Search(creature, goal, wayfinder, clock);
        trip.retries = retries;
        trips.begin(trip);
    }

    private void conclude(Search search) {
        var creature = search.walker;
        var trip = requireNonNull(trips.of(creature));
        var route = search.route();
        boolean worthRetrying = search.state() == Search.State.OUTDATED
                ? trip.retries < MAX_RETRIES
                : trip.sawEdit && trip.retries == 0;
        if (!creature.isAbroad()) {
            forget(creature);
        } else if (route != null) {
            setOut(creature, route, search.goal());
        } else if (worthRetrying) {
            long mark = account.mark();
            settling.bringToRest(creature);
            charge(creature, mark);
            search(creature, search.goal(), wayfinder(creature, search.goal().leashed()), trip.retries + 1);
        } else {
            finish(creature, false);
        }
    }

    private void setOut(Entity creature, Route route, @Nullable Goal goal) {
        if (route.goesNowhere() || creature.stats().speed() <= 0) {
            finish(creature, route.goesNowhere());
            return;
        }
        entities.move(creature, Pace.walking(creature, route, clock));
        if (goal == null) {
            trips.beginStroll(creature);
        } else {
            trips.begin(new Trip(creature, Stage.UNDER_WAY, goal, clock.now()));
        }
    }

    private void finish(Entity creature, boolean reached) {
        rest(creature, null);
        ended.put(creature.id(), new WalkEnd(creature, reached));
    }

    /** Brings an entity to rest, and then walks it to the target, if there is one. */
    private void rest(Entity entity, @Nullable Goal goal) {
        trips.end(entity);
        if (!entity.isAbroad()) {
            return;
        }
        if (mayWorkOn(entity)) {
            restNow(entity, goal);
        } else {
            postpone(entity, goal);
        }
    }

    private void restNow(Entity entity, @Nullable Goal goal) {
        long mark = account.mark();
        if (!settling.bringToRest(entity)) {
            trips.begin(new Trip(entity, Stage.AWAITING_TERRAIN, goal, clock.now()));
        } else if (entity.arrivalTick() > clock.now()) {
            trips.begin(new Trip(entity, Stage.FALLING, goal, clock.now()));
        } else if (goal != null) {
            pursue(entity, goal);
        }
        charge(entity, mark);
    }

    /** Plans a new path to a target, on this tick if the budget allows. */
    private void replan(Entity creature, Goal goal) {
        if (creature.isAbroad() && !mayWorkOn(creature)) {
            postpone(creature, goal);
            return;
        }
        long mark = account.mark();
        pursue(creature, goal);
        charge(creature, mark);
    }

    private boolean mayWorkOn(Entity entity) {
        boolean large = PathBudgets.isLarge(entity.size());
        return trips.postponed(large).isEmpty() && account.tryBegin(large);
    }

    private void charge(Entity entity, long mark) {
        account.charge(PathBudgets.isLarge(entity.size()), mark);
    }

    /**
     * Queues an entity until there is budget for it. The entity stands still meanwhile, because its path may now be
     * blocked.
     */
    private void postpone(Entity entity, @Nullable Goal goal) {
        settling.freeze(entity);
        trips.begin(new Trip(entity, Stage.AWAITING_BUDGET, goal, clock.now()));
    }

    private void resumePostponed(boolean large) {
        var waiting = trips.postponed(large);
        while (!waiting.isEmpty() && account.tryBegin(large)) {
            var trip = waiting.iterator().next();
            trips.end(trip);
            if (trip.entity.isAbroad()) {
                restNow(trip.entity, trip.entity.isAlive() ? trip.goal : null);
            }
        }
    }

    /** Handles an entity whose path may no longer be valid: replans its walk, or brings it to rest. */
    private void disturb(Entity entity) {
        var trip = trips.of(entity);
        if (trip != null && trip.stage == Stage.AWAITING_BUDGET && entity.isAlive()) {
            return;
        }
        trips.end(entity);
        if (trip == null || !entity.isAlive()) {
            rest(entity, null);
        } else if (trip.isSettling()) {
            rest(entity, trip.goal);
        } else if (trip.goal != null) {
            replan(entity, trip.goal);
        } else {
            finish(entity, false);
        }
    }

    private void attend(Trip trip) {
        var entity = trip.entity;
        if (!entity.isAbroad()) {
            forget(entity);
        } else if (trip.stage == Stage.AWAITING_TERRAIN) {
            checkTerrain(trip);
        } else if (trip.search != null || entity.arrivalTick() > clock.now()) {
            Swath.need(terrain, entity.size(), Swath.ahead(entity.path(), clock.now()));
            if (trip.search != null) {
                trip.search.keepTerrain();
            }
            trips.remindLater(trip);
        } else if (trip.stage == Stage.FALLING) {
            rest(entity, trip.goal);
        } else {
            trips.end(trip);
            ended.put(entity.id(), new WalkEnd(entity, true));
        }
    }

    private void checkTerrain(Trip trip) {
        var entity = trip.entity;
        if (terrain.need(entity.size().cellsAt(entities.positionOf(entity)))) {
            rest(entity, trip.goal);
        } else if (trip.goal != null && clock.hasPassed(trip.goalTick, Search.PATIENCE_SECONDS)) {
            finish(entity, false);
        } else {
            trips.remindLater(trip);
        }
    }

    private Wayfinder wayfinder(Entity creature, boolean leashed) {
        var leash = Leash.of(leashed ? creature.home() : null, entities.positionOf(creature));
        return new Wayfinder(terrain, footing, creature, leash);
    }
}
