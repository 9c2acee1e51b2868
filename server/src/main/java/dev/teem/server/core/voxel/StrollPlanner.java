package dev.teem.server.core.voxel;

import static dev.teem.server.core.terrain.BlockFlag.LIQUID;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/** Plans a stroll, which is one straight leg of wandering, and chooses its height for a body that swims or flies. */
final class StrollPlanner {
    /** The most that a swimmer rises or dives in one stroll, in blocks. */
    private static final int MAX_DIVE_BLOCKS = 3;

    private final Terrain terrain;
    private final VoxelCollision collision;
    private final TraversalRules rules;

    StrollPlanner(Terrain terrain, VoxelCollision collision, TraversalRules rules) {
        this.terrain = terrain;
        this.collision = collision;
        this.rules = rules;
    }

    /** Returns a stroll toward a destination that is level with the start, or null if the body cannot go that way. */
    @Nullable
    Route plan(Position from, Position destination, SeededRandom random) {
        var mode = rules.body.mode();
        if (mode == MoveMode.FLY) {
            return fly(from, destination, random);
        }
        if (mode == MoveMode.SWIM) {
            return swim(from, destination, random);
        }
        // An amphibian in water takes half of its strolls as a walker does, since only those can lead ashore.
        boolean swims = mode == MoveMode.AMPHIBIOUS && rules.isHeld(from) && random.nextLongBelow(2) == 0;
        var route = swims ? swim(from, destination, random) : null;
        if (route == null) {
            route = new StraightWalk(terrain, collision, rules, StepRules.REVERSIBLE_DROP_BLOCKS)
                    .toward(from, destination);
        }
        if (route == null && rules.body.climbs()) {
            // A climber that was stopped halfway up has nowhere to step, so it climbs down.
            return straight3d().to(from, collision.fallDestination(rules.body.size(), from));
        }
        return route;
    }

    private @Nullable Route swim(Position from, Position destination, SeededRandom random) {
        var aim = atRandomDepth(destination, random);
        if (aim == null) {
            // The destination is ashore, so the swim ends at the bank. Its depth comes from the water at the start.
            var here = atRandomDepth(from, random);
            aim = new Position(destination.x(), here == null ? from.y() : here.y(), destination.z());
        }
        var route = straight3d().toward(from, aim);
        // An amphibian must end at a whole height, or it would sink a little when it next comes to rest.
        return route == null || !rules.body.walks() || route.end().equals(aim) ? route : null;
    }

    /** Returns a random point in water a little above or below another, or null if there is none. */
    private @Nullable Position atRandomDepth(Position point, SeededRandom random) {
        Position chosen = null;
        int depths = 0;
        for (int y = point.cellY() - MAX_DIVE_BLOCKS; y <= point.cellY() + MAX_DIVE_BLOCKS; y++) {
            var place = new Position(point.x(), y * Position.BLOCK, point.z());
            if (rules.isHeld(place) && random.nextLongBelow(++depths) == 0) {
                chosen = place;
            }
        }
        return chosen;
    }

    private @Nullable Route fly(Position from, Position destination, SeededRandom random) {
        var size = rules.body.size();
        var altitude = rules.body.altitude();
        if (!terrain.requestLoad(size.cellsAt(destination))) {
            return null;
        }
        int ground = groundUnder(collision.lowestFitAbove(size, destination));
        int y = ground <= Collision.VOID_Y
                ? from.y()
                : ground + random.nextIntBetween(altitude.min(), altitude.max()) * Position.BLOCK;
        var route = straight3d().toward(from, new Position(destination.x(), y, destination.z()));
        if (isAtAltitude(from)) {
            // A flight that is cut short may end at any height.
            return route != null && isAtAltitude(route.end()) ? route : null;
        }
        // Under a low roof the flier cannot get to its altitude, and flies level.
        return route != null ? route : straight3d().toward(from, destination);
    }

    private boolean isAtAltitude(Position feet) {
        double blocks = ((double) feet.y() - groundUnder(feet)) / Position.BLOCK;
        return blocks >= rules.body.altitude().min()
                && blocks <= rules.body.altitude().max();
    }

    /** Returns the height, in position units, of the floor or the surface of the liquid under a body. */
    private int groundUnder(Position feet) {
        int floor = collision.fallDestination(rules.body.size(), feet).y();
        var column = terrain.column(feet.cellX() >> 4, feet.cellZ() >> 4);
        int liquid = column == null ? -1 : column.highest(LIQUID, feet.cellX(), feet.cellY(), feet.cellZ(), floor >> 8);
        return liquid < 0 ? floor : (liquid + 1) * Position.BLOCK;
    }

    private StraightMove3d straight3d() {
        return new StraightMove3d(terrain, collision, rules);
    }
}
