package dev.teem.server.core.voxel;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.terrain.Terrain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the route for walking along a straight horizontal line, going up and down any steps on the way. It requests
 * terrain that is not resident.
 */
final class StraightWalk {
    /** The horizontal distance, in blocks, over which a step is climbed or descended when there is room. */
    private static final double RAMP_BLOCKS = 1;

    /** The flat-ground shortcut is not tried for a walk that spans more columns than this along x or z. */
    private static final int MAX_FLAT_TEST_COLUMNS = 4;

    /** How far short of a wall a walk stops, in blocks. */
    private static final double WALL_GAP_BLOCKS = 0.125;

    /**
     * A line is always followed for this many blocks, whatever the cost, so that even the largest body can go from one
     * grid node to the next.
     */
    private static final double MIN_BLOCKS = 2;

    /** A change in floor height. The body passes through the higher of the two positions. */
    private record Step(Position before, Position after) {
        Position higher() {
            return before.y() > after.y() ? before : after;
        }
    }

    private final Terrain terrain;
    private final VoxelCollision collision;
    private final TraversalRules rules;
    private final BodySize size;
    private final int maxDropBlocks;

    /** How many blocks of the most recent blocked line can be walked safely. */
    private double safeBlocks;

    StraightWalk(Terrain terrain, VoxelCollision collision, TraversalRules rules, int maxDropBlocks) {
        this.terrain = terrain;
        this.collision = collision;
        this.rules = rules;
        this.maxDropBlocks = maxDropBlocks;
        size = rules.body.size();
    }

    /** Returns a route that goes as far toward a destination as the line is walkable, or null if there is none. */
    @Nullable
    Route toward(Position from, Position destination) {
        var route = to(from, destination);
        if (route != null || safeBlocks < WALL_GAP_BLOCKS) {
            return route;
        }
        return to(from, Route.lerp(from, destination, safeBlocks / from.groundDistance(destination)));
    }

    /**
     * Returns a route all the way to a destination, whose y is ignored, or null if the line is blocked. The body may
     * start above its floor.
     */
    @Nullable
    Route to(Position from, Position destination) {
        safeBlocks = 0;
        if (isFlatGround(from, destination)) {
            return new Route(from).to(new Position(destination.x(), from.y(), destination.z()));
        }
        if (!terrain.requestLoad(size.cellsAt(from)) || from.y() < 0 || !collision.fits(size, from)) {
            return null;
        }
        var floor = rules.restingPlace(from);
        if (floor.y() < 0
                || (floor.y() < from.y() && !TraversalRules.mayMove(rules.hazardsAt(from), rules.hazardsAt(floor)))) {
            return null;
        }
        var steps = new ArrayList<Step>();
        steps.add(new Step(from, floor));
        var end = findSteps(floor, new Position(destination.x(), floor.y(), destination.z()), steps);
        if (end == null) {
            return null;
        }
        if (steps.size() == 1 && floor.equals(from)) {
            return new Route(from).to(end);
        }
        steps.add(new Step(end, end));
        return join(steps);
    }

    /** Returns whether every column around the line is bare, level ground at the height of the feet. */
    boolean isFlatGround(Position from, Position destination) {
        int minX = (Math.min(from.x(), destination.x()) - size.halfWidth()) >> 12;
        int maxX = (Math.max(from.x(), destination.x()) + size.halfWidth() - 1) >> 12;
        int minZ = (Math.min(from.z(), destination.z()) - size.halfWidth()) >> 12;
        int maxZ = (Math.max(from.z(), destination.z()) + size.halfWidth() - 1) >> 12;
        // A column does not record where the blocks that a body avoids are, so such a body must look at each cell.
        if (!rules.body.avoid().isEmpty()
                || maxX - minX >= MAX_FLAT_TEST_COLUMNS
                || maxZ - minZ >= MAX_FLAT_TEST_COLUMNS) {
            return false;
        }
        for (int x = minX; x <= maxX; x++) {
            for (int z = minZ; z <= maxZ; z++) {
                var column = terrain.column(x, z);
                if (column == null || !column.isLevel() || column.top() * Position.BLOCK != from.y()) {
                    return false;
                }
                terrain.requestLoad(x << 4, z << 4);
            }
        }
        return true;
    }

    /**
     * Adds the steps on a line to the list and returns the line's end. Returns null if the line is blocked or too
     * expensive to follow in one call.
     */
    private @Nullable Position findSteps(Position from, Position destination, List<Step> steps) {
        var sweep = new BoxSweep(size, from, destination);
        var x = sweep.x;
        var z = sweep.z;
        var stepRules = new StepRules(collision, rules, maxDropBlocks);
        stepRules.begin(x.min, z.min, x.max, z.max, from.cellY());
        long lastRead = collision.work.reads() + VoxelCollision.MAX_READS_AT_ONCE;
        while (sweep.advance()) {
            if (collision.work.reads() > lastRead && sweep.fraction() * from.groundDistance(destination) > MIN_BLOCKS) {
                safeBlocks = sweep.fraction() * from.groundDistance(destination) / 2;
                return null;
            }
            int before = stepRules.y();
            boolean passes = sweep.hasGrown()
                    ? terrain.requestLoad(x.min, z.min, x.max, z.max) && stepRules.tryExpand(x.min, z.min, x.max, z.max)
                    : stepRules.tryShrink(x.min, z.min, x.max, z.max);
            if (!passes) {
                // A drop is only detected once the whole body is over the edge, so back off farther.
                double backOffBlocks = sweep.hasGrown() ? WALL_GAP_BLOCKS : 1.5 * size.widthInBlocks();
                safeBlocks = sweep.fraction() * from.groundDistance(destination) - backOffBlocks;
                return null;
            }
            if (stepRules.y() != before) {
                var place = new Position(sweep.at(x), before * Position.BLOCK, sweep.at(z));
                steps.add(new Step(place, place.plus(0, (stepRules.y() - before) * Position.BLOCK, 0)));
            }
        }
        return new Position(destination.x(), stepRules.y() * Position.BLOCK, destination.z());
    }

    /**
     * Connects the steps into a route, with ramps where they are clear. Step positions are rounded, so every leg is
     * checked for collisions.
     */
    private @Nullable Route join(List<Step> steps) {
        var route = new Route(steps.get(0).before);
        for (int next = 1; next < steps.size(); next++) {
            var first = steps.get(next - 1).after;
            var last = steps.get(next).before;
            var stepTop = steps.get(next).higher();
            double ramp = RAMP_BLOCKS / first.groundDistance(last);
            boolean ramped = ramp >= 0.5
                    ? extend(route, stepTop)
                    : extend(
                            route,
                            route.end().equals(first) ? first : Route.lerp(first, last, ramp),
                            stepTop.equals(last) ? last : Route.lerp(last, first, ramp),
                            stepTop);
            if (!ramped) {
                if (!collision.isClear(size, first, last)) {
                    return null;
                }
                route.to(first).to(last).to(stepTop);
            }
        }
        return route;
    }

    private boolean extend(Route route, Position... points) {
        var from = route.end();
        for (var point : points) {
            if (!point.equals(from)
                    && (!collision.isClear(size, from, point)
                            || (point.y() != from.y() && rules.entersHazard(from, point)))) {
                return false;
            }
            from = point;
        }
        for (var point : points) {
            route.to(point);
        }
        return true;
    }
}
