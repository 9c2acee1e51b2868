package dev.teem.server.core.navigation;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Terrain;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One creature's A* path search. It advances one node per step, so that it can be spread over ticks. It starts from
 * wherever the creature is at the first step.
 */
final class Search {
    /** How long a search waits for missing terrain. After that it treats all missing terrain as blocked. */
    static final int PATIENCE_SECONDS = 10;

    /** A search stops requesting terrain once it has used this many columns. */
    private static final int MAX_COLUMNS = 1024;

    /** The reverse flood fill starts only after this many nodes, because most searches end sooner. */
    private static final int BACKWASH_AFTER_NODES = 64;

    private static final int NODES_PER_BACKWASH = 4;

    /** The cost, in terrain reads, of sorting one known node again for a new target. */
    private static final int READS_PER_SORTED_NODE = 4;

    /** The state of a search. */
    enum State {
        RUNNING,
        AWAITING_TERRAIN,
        FOUND,
        /** A path was found, but the creature has moved or the terrain has changed since. */
        OUTDATED,
        IMPOSSIBLE
    }

    final Entity walker;
    private final Clock clock;
    private final Terrain terrain;
    private final Wayfinder wayfinder;
    private final Set<Cell> columnsUsed = new LinkedHashSet<>();
    private Goal goal;
    private Position target;
    private State state = State.RUNNING;
    private @Nullable Frontier frontier;
    private @Nullable Backwash backwash;
    private @Nullable Straightening straightening;
    private @Nullable Route route;
    private int visits;
    private boolean startedWet;
    private BooleanSupplier terrainHasCome = () -> true;
    private long waitingSinceTick = Clock.LONG_AGO;
    private boolean patient = true;

    Search(Entity walker, Goal goal, Wayfinder wayfinder, Clock clock) {
        this.walker = walker;
        this.goal = goal;
        this.target = goal.to();
        this.wayfinder = wayfinder;
        this.terrain = wayfinder.terrain;
        this.clock = clock;
    }

    Goal goal() {
        return goal;
    }

    State state() {
        return state;
    }

    /** Returns the route, or null unless the state is {@link State#FOUND}. */
    @Nullable
    Route route() {
        return route;
    }

    long waitingSinceTick() {
        return waitingSinceTick;
    }

    /**
     * Changes the target but keeps the explored nodes, so that a search for a moving target does not restart forever.
     */
    void turnTo(Goal moved) {
        if (!moved.equals(goal)) {
            goal = moved;
            backwash = null;
            target = wayfinder.target(moved);
            // A chaser keeps the path already found, or it might never start walking. A walk to an exact point cannot
            // keep it.
            straightening = goal.within() > 0 ? straightening : null;
            if (frontier != null) {
                frontier.turnTo(target, goal.within());
                wayfinder.footing.countReads((long) READS_PER_SORTED_NODE * frontier.size());
            }
        }
    }

    /** Frees the search's memory. The next step starts from the beginning. */
    void rewind() {
        frontier = null;
        backwash = null;
        straightening = null;
        visits = 0;
    }

    /** Restarts path smoothing if an edit touches the part that is already smoothed. */
    void noteEdits(EditTree edits) {
        if (straightening != null && edits.anyMatch(straightening::isCutBy)) {
            straightening = new Straightening(wayfinder, straightening.from, straightening.places);
        }
    }

    /** Marks the explored terrain as in use, so that it is not unloaded before the path is found. */
    void keepTerrain() {
        // Only the column under a body's lowest corner is recorded, and a large body covers other columns too.
        int beyond = PathBudgets.isLarge(wayfinder.size) ? Chunk.SIDE + Tread.cellsAcross(wayfinder.size) : 0;
        for (var column : columnsUsed) {
            int x = column.x() * Chunk.SIDE;
            int z = column.z() * Chunk.SIDE;
            Swath.need(terrain, x, z, x + beyond, z + beyond);
        }
    }

    /**
     * Ends the wait for terrain if the terrain has loaded or the wait has timed out. Returns whether the search can
     * run.
     */
    boolean resume() {
        boolean come = terrainHasCome.getAsBoolean();
        patient = come || !clock.hasPassed(waitingSinceTick, PATIENCE_SECONDS);
        state = come || !patient ? State.RUNNING : state;
        return state == State.RUNNING;
    }

    /** Takes one step, and returns what that cost in nodes. */
    int step() {
        long mark = wayfinder.footing.unchargedReads();
        advance();
        return Math.max(1, wayfinder.footing.takeUnitsSince(mark));
    }

    private void advance() {
        if (straightening != null) {
            straighten(straightening);
        } else if (frontier == null) {
            begin();
        } else if (++visits > goal.maxNodes() || (backwash != null && backwash.isSealed())) {
            state = State.IMPOSSIBLE;
        } else if (backwash == null && visits > BACKWASH_AFTER_NODES) {
            backwash = new Backwash(wayfinder, frontier, target, goal.within(), startedWet);
        } else if (backwash != null && backwash.isFlowing() && visits % NODES_PER_BACKWASH == 0) {
            backwash.flow();
        } else {
            visit(frontier);
        }
    }

    private void begin() {
        var here = walker.positionAt(clock.now());
        var line = List.of(here, goal.to());
        var around = Boxes.grown(wayfinder.size.cellsAt(here), 1);
        BooleanSupplier resident = () -> {
            boolean atStart = terrain.need(around);
            return Swath.need(terrain, wayfinder.size, line) && atStart;
        };
        if (!resident.getAsBoolean() && patient) {
            await(resident);
            return;
        }
        // The straight line has been tried already, unless its terrain was missing then.
        route = waitingSinceTick == Clock.LONG_AGO ? null : wayfinder.direct(here, goal);
        if (route != null) {
            state = State.FOUND;
            return;
        }
        target = wayfinder.target(goal);
        startedWet = wayfinder.isWet(here);
        frontier = startingFrom(here);
    }

    private Frontier startingFrom(Position here) {
        var grid = wayfinder.grid;
        var starts = new Frontier(grid, target);
        for (long node : grid.around(here).toLongArray()) {
            var step = wayfinder.straight.to(here, grid.center(node));
            if (step != null && wayfinder.leash.allows(step.end())) {
                starts.offer(grid.nearest(step.end()), Frontier.NONE);
            }
        }
        return starts;
    }

    private void visit(Frontier open) {
        int index = open.peek();
        if (index == Frontier.NONE) {
            state = State.IMPOSSIBLE;
            return;
        }
        var grid = wayfinder.grid;
        long node = open.node(index);
        boolean resident = need(grid.surroundings(node));
        if (state == State.AWAITING_TERRAIN) {
            return;
        }
        open.markVisited(index);
        var end = wayfinder.endFrom(grid.center(node), target, goal.within());
        if (end != null) {
            finish(open.wayTo(index), end);
            return;
        }
        for (int direction = 0; direction < Grid.DIRECTIONS; direction++) {
            long next = grid.step(node, direction);
            if (next != Grid.NO_NODE
                    && wayfinder.leash.allows(grid.center(next))
                    && (resident || terrain.isResident(wayfinder.size.cellsAt(grid.center(next))))) {
                open.offer(next, index);
            }
        }
    }

    /**
     * Requests an area's terrain and returns whether it is resident. If it is not, the search starts to wait, unless it
     * has timed out before or reached {@link #MAX_COLUMNS}.
     */
    private boolean need(Box ground) {
        if (columnsUsed.size() >= MAX_COLUMNS) {
            return terrain.isResident(ground);
        }
        columnsUsed.add(new Cell(ground.min().x() >> 4, 0, ground.min().z() >> 4));
        if (terrain.need(ground)) {
            return true;
        }
        if (patient) {
            // Asking for the neighbors too saves a wait at each column's edge.
            terrain.need(Boxes.grown(ground, Chunk.SIDE));
            await(() -> terrain.need(ground));
        }
        return false;
    }

    private void await(BooleanSupplier resident) {
        terrainHasCome = resident;
        waitingSinceTick = clock.now();
        state = State.AWAITING_TERRAIN;
    }

    private void finish(List<Position> places, Position end) {
        places.add(end);
        wayfinder.footing.countReads((long) Footing.READS_PER_UNIT * places.size());
        straightening = new Straightening(wayfinder, walker.positionAt(clock.now()), places);
        straighten(straightening);
    }

    /**
     * Continues smoothing the path, which normally takes a single step. If the creature has moved between two steps,
     * the search is outdated.
     */
    private void straighten(Straightening work) {
        if (!work.from.equals(walker.positionAt(clock.now()))) {
            state = State.OUTDATED;
            return;
        }
        long lastRead = wayfinder.footing.reads() + Footing.MAX_READS_AT_ONCE;
        while (!work.isOver() && wayfinder.footing.reads() <= lastRead) {
            work.advance();
        }
        if (work.isOver()) {
            route = work.result();
            state = route == null ? State.OUTDATED : State.FOUND;
        }
    }
}
