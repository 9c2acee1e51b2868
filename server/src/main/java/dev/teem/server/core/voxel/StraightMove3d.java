package dev.teem.server.core.voxel;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/**
 * Builds the route for a straight line in any direction along which a body needs no floor, because it flies, swims or
 * climbs all the way. It requests terrain that is not resident.
 */
final class StraightMove3d {
    /** How far short of an obstacle a move stops, in blocks. */
    private static final double GAP_BLOCKS = 0.25;

    /** A line is followed for this many blocks whatever it costs, so that any body can get to the next grid node. */
    private static final double MIN_BLOCKS = 2;

    private static final double WHOLE_LINE = 1;

    private final Terrain terrain;
    private final VoxelCollision collision;
    private final TraversalRules rules;

    StraightMove3d(Terrain terrain, VoxelCollision collision, TraversalRules rules) {
        this.terrain = terrain;
        this.collision = collision;
        this.rules = rules;
    }

    /** Returns a route all the way to a destination, or null if the line is blocked. */
    @Nullable
    Route to(Position from, Position destination) {
        return passableFraction(from, destination) == WHOLE_LINE ? new Route(from).to(destination) : null;
    }

    /** Returns a route that goes as far toward a destination as the line is passable, or null if there is none. */
    @Nullable
    Route toward(Position from, Position destination) {
        double fraction = passableFraction(from, destination);
        if (fraction == WHOLE_LINE) {
            return new Route(from).to(destination);
        }
        double blocks = from.distance(destination);
        double safeBlocks = fraction * blocks - GAP_BLOCKS;
        // The new end is rounded, so the shorter line is tested again.
        return safeBlocks < GAP_BLOCKS ? null : to(from, Route.lerp(from, destination, safeBlocks / blocks));
    }

    /** Returns the fraction of a line that the body can cover. A line that is too expensive to follow is cut short. */
    private double passableFraction(Position from, Position to) {
        var size = rules.body.size();
        if (!from.isWithin(PathTarget.MAX_BLOCKS, to)
                || !terrain.requestLoad(size.cellsAt(from))
                || !collision.fits(size, from)
                || !rules.isHeld(from)) {
            return 0;
        }
        int hazards = rules.hazardsAt(from);
        long lastRead = collision.work.reads() + VoxelCollision.MAX_READS_AT_ONCE;
        var sweep = new BoxSweep(size, from, to);
        var x = sweep.x;
        var y = sweep.y;
        var z = sweep.z;
        while (sweep.advance()) {
            if (collision.work.reads() > lastRead && sweep.fraction() * from.distance(to) > MIN_BLOCKS) {
                return sweep.fraction() / 2;
            }
            boolean blocked = sweep.hasGrown()
                    && (!terrain.requestLoad(x.min, z.min, x.max, z.max) || collision.entersSolid(x, y, z));
            int before = hazards;
            hazards = rules.hazardsIn(x.min, y.min, z.min, x.max, y.max, z.max);
            if (blocked
                    || !TraversalRules.mayMove(before, hazards)
                    || (rules.body.walks() && !rules.isHeld(x.min, z.min, x.max, z.max, y.min))) {
                return Math.min(sweep.fraction(), Math.nextDown(WHOLE_LINE));
            }
        }
        return WHOLE_LINE;
    }
}
