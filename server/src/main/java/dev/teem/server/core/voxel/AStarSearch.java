package dev.teem.server.core.voxel;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.EditTree;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Terrain;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One creature's A* search on a {@link NavGrid}. A step expands one node, advances the {@link ReverseFloodFill}, or
 * smooths the path that was found.
 */
final class AStarSearch implements PathSearch {
    /** A search stops requesting terrain once it has used this many columns. */
    private static final int MAX_COLUMNS = 1024;

    /** The reverse flood fill starts only after this many nodes, because most searches end sooner. */
    private static final int FLOOD_FILL_AFTER_NODES = 64;

    private static final int NODES_PER_FLOOD_FILL_STEP = 4;

    /** The cost, in terrain reads, of sorting one known node again for a new target. */
    private static final int READS_PER_SORTED_NODE = 4;

    /**
     * When the target is known to be out of reach, the search for the nearest point ends after this many nodes that
     * bring it no nearer.
     */
    private static final int MAX_NODES_WITHOUT_PROGRESS = 256;

    /** A walk to the nearest reachable point is not made unless it gains this many blocks. */
    private static final double MIN_GAIN_BLOCKS = 0.05;

    private final Supplier<Position> walkerPosition;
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
    private int startHazards;
    private boolean endsShort;

    // How near to the target the search has come, in blocks, and the count of visits when it came so near.
    private double nearestBlocks = Double.POSITIVE_INFINITY;
    private int visitsAtNearest;

    private BooleanSupplier terrainIsLoaded = () -> true;
    private long waitingSinceTick = Clock.LONG_AGO;
    private boolean waitsForTerrain = true;

    AStarSearch(
            Supplier<Position> walkerPosition, PathTarget pathTarget, DirectPathPlanner directPlanner, Clock clock) {
        this.walkerPosition = walkerPosition;
        this.pathTarget = pathTarget;
        this.target = pathTarget.to();
        this.directPlanner = directPlanner;
        this.terrain = directPlanner.terrain;
        this.clock = clock;
    }

    @Override
    public PathTarget pathTarget() {
        return pathTarget;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public @Nullable Route route() {
        return route;
    }

    @Override
    public boolean endsShort() {
        return endsShort;
    }

    @Override
    public long waitingSinceTick() {
        return waitingSinceTick;
    }

    @Override
    public void retarget(PathTarget moved) {
        if (!moved.equals(pathTarget)) {
            pathTarget = moved;
            floodFill = null;
            nearestBlocks = Double.POSITIVE_INFINITY;
            visitsAtNearest = visits;
            target = directPlanner.resolveTarget(moved);
            // A chaser keeps the path already found, or it might never start walking. A walk to an exact point cannot
            // keep it.
            smoother = pathTarget.arriveWithin() > 0 ? smoother : null;
            if (frontier != null) {
                frontier.retarget(target, pathTarget.arriveWithin());
                directPlanner.collision.work.countReads((long) READS_PER_SORTED_NODE * frontier.size());
            }
        }
    }

    @Override
    public void reset() {
        frontier = null;
        floodFill = null;
        smoother = null;
        visits = 0;
        visitsAtNearest = 0;
        nearestBlocks = Double.POSITIVE_INFINITY;
    }

    /** Restarts path smoothing if an edit touches the part that is already smoothed. */
    @Override
    public void onEdits(EditTree edits) {
        if (smoother != null && edits.anyMatch(smoother::isCutBy)) {
            smoother = new PathSmoother(directPlanner, smoother.from, smoother.waypoints);
        }
    }

    @Override
    public void keepTerrainLoaded() {
        // Only the column under a body's lowest corner is recorded, and a large body covers other columns too.
        int overhang = Body.isLarge(directPlanner.size) ? Chunk.SIDE + StepRules.cellsAcross(directPlanner.size) : 0;
        for (var column : columnsUsed) {
            int x = column.x() * Chunk.SIDE;
            int z = column.z() * Chunk.SIDE;
            terrain.requestLoad(x, z, x + overhang, z + overhang);
        }
    }

    @Override
    public boolean tryResume() {
        boolean loaded = terrainIsLoaded.getAsBoolean();
        waitsForTerrain = loaded || !clock.hasPassed(waitingSinceTick, TERRAIN_TIMEOUT_SECONDS);
        state = loaded || !waitsForTerrain ? State.RUNNING : state;
        return state == State.RUNNING;
    }

    @Override
    public int step() {
        long mark = directPlanner.collision.work.unchargedReads();
        advance();
        return Math.max(1, directPlanner.collision.work.takeUnitsSince(mark));
    }

    private void advance() {
        if (smoother != null) {
            smooth(smoother);
        } else if (frontier == null) {
            begin();
        } else if (++visits > pathTarget.maxNodes() || isOutOfMemory(frontier) || isHopeless()) {
            giveUp(frontier);
        } else if (floodFill == null && visits > FLOOD_FILL_AFTER_NODES) {
            floodFill = new ReverseFloodFill(directPlanner, frontier, target, pathTarget.arriveWithin(), startHazards);
        } else if (floodFill != null && floodFill.hasWork() && visits % NODES_PER_FLOOD_FILL_STEP == 0) {
            floodFill.step();
        } else {
            expandNextNode(frontier);
        }
    }

    /** A search in three dimensions finds more nodes with each visit, but may keep no more than one on the ground. */
    private boolean isOutOfMemory(AStarNodes known) {
        return known.size() > NavGrid.HORIZONTAL_DIRECTIONS * (pathTarget.maxNodes() + 1);
    }

    private boolean isHopeless() {
        boolean enclosed = floodFill != null && floodFill.isTargetUnreachable();
        if (!pathTarget.acceptsNearest()) {
            return enclosed;
        }
        return visits - visitsAtNearest > MAX_NODES_WITHOUT_PROGRESS
                && (enclosed || !directPlanner.leash.comesWithin(pathTarget.arriveWithin(), target));
    }

    /** Ends a search that has not reached its target, with a path to the nearest known node if that is acceptable. */
    private void giveUp(AStarNodes known) {
        if (pathTarget.acceptsNearest() && known.size() > 0) {
            directPlanner.collision.work.countReads((long) READS_PER_SORTED_NODE * known.size());
            // A target over a hole resolves to the bottom of the fall, which says nothing about what is near it.
            var aim = target.y() < 0 ? pathTarget.to() : target;
            int nearest = known.nearestTo(aim);
            var end = directPlanner.grid.center(known.node(nearest));
            if (end.distance(aim) + MIN_GAIN_BLOCKS < walkerPosition.get().distance(aim)) {
                endsShort = !end.isWithin(pathTarget.arriveWithin(), target);
                finish(known.pathTo(nearest), end);
                return;
            }
        }
        state = State.IMPOSSIBLE;
    }

    private void begin() {
        var here = walkerPosition.get();
        var line = List.of(here, pathTarget.to());
        var startArea = Boxes.grown(directPlanner.size.cellsAt(here), 1);
        BooleanSupplier resident = () -> {
            boolean atStart = terrain.requestLoad(startArea);
            return SweptVolume.requestTerrain(terrain, directPlanner.size, line) && atStart;
        };
        if (!resident.getAsBoolean() && waitsForTerrain) {
            awaitTerrain(resident);
            return;
        }
        // The straight line has been tried already, unless its terrain was missing then.
        route = waitingSinceTick == Clock.LONG_AGO ? null : directPlanner.directRoute(here, pathTarget);
        if (route != null) {
            endsShort = false;
            state = State.FOUND;
            return;
        }
        target = directPlanner.resolveTarget(pathTarget);
        startHazards = directPlanner.rules.hazardsAt(here);
        frontier = startingFrom(here);
    }

    private AStarNodes startingFrom(Position here) {
        var grid = directPlanner.grid;
        var starts = new AStarNodes(grid, target);
        for (long node : grid.nodesAround(here).toLongArray()) {
            var step = directPlanner.lineTo(here, grid.center(node));
            if (step != null && directPlanner.leash.allows(step.end())) {
                starts.offer(grid.nearest(step.end()), AStarNodes.NONE);
            }
        }
        return starts;
    }

    private void expandNextNode(AStarNodes open) {
        int index = open.peek();
        if (index == AStarNodes.NONE) {
            giveUp(open);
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
            endsShort = false;
            finish(open.pathTo(index), end);
            return;
        }
        if (pathTarget.acceptsNearest() && grid.center(node).distance(target) < nearestBlocks) {
            nearestBlocks = grid.center(node).distance(target);
            visitsAtNearest = visits;
        }
        for (int direction = 0; direction < grid.directions(); direction++) {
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
    private boolean requestTerrain(Box area) {
        if (columnsUsed.size() >= MAX_COLUMNS) {
            return terrain.isResident(area);
        }
        columnsUsed.add(new Cell(area.min().x() >> 4, 0, area.min().z() >> 4));
        if (terrain.requestLoad(area)) {
            return true;
        }
        if (waitsForTerrain) {
            // Asking for the neighbors too saves a wait at each column's edge.
            terrain.requestLoad(Boxes.grown(area, Chunk.SIDE));
            awaitTerrain(() -> terrain.requestLoad(area));
        }
        return false;
    }

    private void awaitTerrain(BooleanSupplier resident) {
        terrainIsLoaded = resident;
        waitingSinceTick = clock.now();
        state = State.AWAITING_TERRAIN;
    }

    private void finish(List<Position> waypoints, Position end) {
        waypoints.add(end);
        directPlanner.collision.work.countReads((long) WorkMeter.READS_PER_UNIT * waypoints.size());
        smoother = new PathSmoother(directPlanner, walkerPosition.get(), waypoints);
        smooth(smoother);
    }

    /**
     * Continues smoothing the path, which normally takes a single step. If the creature has moved between two steps,
     * the search is outdated.
     */
    private void smooth(PathSmoother smoothing) {
        if (!smoothing.from.equals(walkerPosition.get())) {
            state = State.OUTDATED;
            return;
        }
        long lastRead = directPlanner.collision.work.reads() + VoxelCollision.MAX_READS_AT_ONCE;
        while (!smoothing.isDone() && directPlanner.collision.work.reads() <= lastRead) {
            smoothing.advance();
        }
        if (smoothing.isDone()) {
            route = smoothing.result();
            state = route == null ? State.OUTDATED : State.FOUND;
        }
    }
}
