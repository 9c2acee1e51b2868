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
final class AStarSearch {
    /** How long a search waits for missing terrain. After that it treats all missing terrain as blocked. */
    static final int TERRAIN_TIMEOUT_SECONDS = 10;

    /** A search stops requesting terrain once it has used this many columns. */
    private static final int MAX_COLUMNS = 1024;

    /** The reverse flood fill starts only after this many nodes, because most searches end sooner. */
    private static final int FLOOD_FILL_AFTER_NODES = 64;

    private static final int NODES_PER_FLOOD_FILL_STEP = 4;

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
    private final DirectPathPlanner directPlanner;
    private final Set<Cell> columnsUsed = new LinkedHashSet<>();
    private PathTarget pathTarget;
    private Position target;
    private State state = State.RUNNING;
    private @Nullable AStarNodes frontier;
    private @Nullable ReverseFloodFill floodFill;
    private @Nullable PathSmoother smoother;
    private @Nullable Route route;
    private int visits;
    private boolean startedWet;
    private BooleanSupplier terrainIsLoaded = () -> true;
    private long waitingSinceTick = Clock.LONG_AGO;
    private boolean waitsForTerrain = true;

    AStarSearch(Entity walker, PathTarget pathTarget, DirectPathPlanner directPlanner, Clock clock) {
        this.walker = walker;
        this.pathTarget = pathTarget;
        this.target = pathTarget.to();
        this.directPlanner = directPlanner;
        this.terrain = directPlanner.terrain;
        this.clock = clock;
    }

    PathTarget pathTarget() {
        return pathTarget;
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
    void retarget(PathTarget moved) {
        if (!moved.equals(pathTarget)) {
            pathTarget = moved;
            floodFill = null;
            target = directPlanner.resolveTarget(moved);
            // A chaser keeps the path already found, or it might never start walking. A walk to an exact point cannot
            // keep it.
            smoother = pathTarget.arriveWithin() > 0 ? smoother : null;
            if (frontier != null) {
                frontier.retarget(target, pathTarget.arriveWithin());
                directPlanner.collision.countReads((long) READS_PER_SORTED_NODE * frontier.size());
            }
        }
    }

    /** Frees the search's memory. The next step starts from the beginning. */
    void reset() {
        frontier = null;
        floodFill = null;
        smoother = null;
        visits = 0;
    }

    /** Restarts path smoothing if an edit touches the part that is already smoothed. */
    void onEdits(EditTree edits) {
        if (smoother != null && edits.anyMatch(smoother::isCutBy)) {
            smoother = new PathSmoother(directPlanner, smoother.from, smoother.waypoints);
        }
    }

    /** Marks the explored terrain as in use, so that it is not unloaded before the path is found. */
    void keepTerrainLoaded() {
        // Only the column under a body's lowest corner is recorded, and a large body covers other columns too.
        int beyond =
                PathBudgets.isLarge(directPlanner.size) ? Chunk.SIDE + StepRules.cellsAcross(directPlanner.size) : 0;
        for (var column : columnsUsed) {
            int x = column.x() * Chunk.SIDE;
            int z = column.z() * Chunk.SIDE;
            SweptVolume.requestTerrain(terrain, x, z, x + beyond, z + beyond);
        }
    }

    /**
     * Ends the wait for terrain if the terrain has loaded or the wait has timed out. Returns whether the search can
     * run.
     */
    boolean tryResume() {
        boolean come = terrainIsLoaded.getAsBoolean();
        waitsForTerrain = come || !clock.hasPassed(waitingSinceTick, TERRAIN_TIMEOUT_SECONDS);
        state = come || !waitsForTerrain ? State.RUNNING : state;
        return state == State.RUNNING;
    }

    /** Takes one step, and returns what that cost in nodes. */
    int step() {
        long mark = directPlanner.collision.unchargedReads();
        advance();
        return Math.max(1, directPlanner.collision.takeUnitsSince(mark));
    }

    private void advance() {
        if (smoother != null) {
            smooth(smoother);
        } else if (frontier == null) {
            begin();
        } else if (++visits > pathTarget.maxNodes() || (floodFill != null && floodFill.isTargetUnreachable())) {
            state = State.IMPOSSIBLE;
        } else if (floodFill == null && visits > FLOOD_FILL_AFTER_NODES) {
            floodFill = new ReverseFloodFill(directPlanner, frontier, target, pathTarget.arriveWithin(), startedWet);
        } else if (floodFill != null && floodFill.hasWork() && visits % NODES_PER_FLOOD_FILL_STEP == 0) {
            floodFill.step();
        } else {
            expandNextNode(frontier);
        }
    }

    private void begin() {
        var here = walker.positionAt(clock.now());
        var line = List.of(here, pathTarget.to());
        var around = Boxes.grown(directPlanner.size.cellsAt(here), 1);
        BooleanSupplier resident = () -> {
            boolean atStart = terrain.requestLoad(around);
            return SweptVolume.requestTerrain(terrain, directPlanner.size, line) && atStart;
        };
        if (!resident.getAsBoolean() && waitsForTerrain) {
            awaitTerrain(resident);
            return;
        }
        // The straight line has been tried already, unless its terrain was missing then.
        route = waitingSinceTick == Clock.LONG_AGO ? null : directPlanner.directRoute(here, pathTarget);
        if (route != null) {
            state = State.FOUND;
            return;
        }
        target = directPlanner.resolveTarget(pathTarget);
        startedWet = directPlanner.isWet(here);
        frontier = startingFrom(here);
    }

    private AStarNodes startingFrom(Position here) {
        var grid = directPlanner.grid;
        var starts = new AStarNodes(grid, target);
        for (long node : grid.nodesAround(here).toLongArray()) {
            var step = directPlanner.straight.to(here, grid.center(node));
            if (step != null && directPlanner.leash.allows(step.end())) {
                starts.offer(grid.nearest(step.end()), AStarNodes.NONE);
            }
        }
        return starts;
    }

    private void expandNextNode(AStarNodes open) {
        int index = open.peek();
        if (index == AStarNodes.NONE) {
            state = State.IMPOSSIBLE;
            return;
        }
        var grid = directPlanner.grid;
        long node = open.node(index);
        boolean resident = requestTerrain(grid.neighborhood(node));
        if (state == State.AWAITING_TERRAIN) {
            return;
        }
        open.markVisited(index);
        var end = directPlanner.endFrom(grid.center(node), target, pathTarget.arriveWithin());
        if (end != null) {
            finish(open.pathTo(index), end);
            return;
        }
        for (int direction = 0; direction < NavGrid.DIRECTIONS; direction++) {
            long next = grid.step(node, direction);
            if (next != NavGrid.NO_NODE
                    && directPlanner.leash.allows(grid.center(next))
                    && (resident || terrain.isResident(directPlanner.size.cellsAt(grid.center(next))))) {
                open.offer(next, index);
            }
        }
    }

    /**
     * Requests an area's terrain and returns whether it is resident. If it is not, the search starts to wait, unless it
     * has timed out before or reached {@link #MAX_COLUMNS}.
     */
    private boolean requestTerrain(Box ground) {
        if (columnsUsed.size() >= MAX_COLUMNS) {
            return terrain.isResident(ground);
        }
        columnsUsed.add(new Cell(ground.min().x() >> 4, 0, ground.min().z() >> 4));
        if (terrain.requestLoad(ground)) {
            return true;
        }
        if (waitsForTerrain) {
            // Asking for the neighbors too saves a wait at each column's edge.
            terrain.requestLoad(Boxes.grown(ground, Chunk.SIDE));
            awaitTerrain(() -> terrain.requestLoad(ground));
        }
        return false;
    }

    private void awaitTerrain(BooleanSupplier resident) {
        terrainIsLoaded = resident;
        waitingSinceTick = clock.now();
        state = State.AWAITING_TERRAIN;
    }

    private void finish(List<Position> places, Position end) {
        places.add(end);
        directPlanner.collision.countReads((long) Collision.READS_PER_UNIT * places.size());
        smoother = new PathSmoother(directPlanner, walker.positionAt(clock.now()), places);
        smooth(smoother);
    }

    /**
     * Continues smoothing the path, which normally takes a single step. If the creature has moved between two steps,
     * the search is outdated.
     */
    private void smooth(PathSmoother work) {
        if (!work.from.equals(walker.positionAt(clock.now()))) {
            state = State.OUTDATED;
            return;
        }
        long lastRead = directPlanner.collision.reads() + Collision.MAX_READS_AT_ONCE;
        while (!work.isDone() && directPlanner.collision.reads() <= lastRead) {
            work.advance();
        }
        if (work.isDone()) {
            route = work.result();
            state = route == null ? State.OUTDATED : State.FOUND;
        }
    }
}
