package dev.teem.server.core.navmesh;

import dev.teem.content.mesh.TriangleCursor;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.mesh.MeshCollision;
import dev.teem.server.core.mesh.SweptBox;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plans the straight routes of a body that needs no floor, because it flies or swims. It sweeps the body's box against
 * the triangles, and needs no navmesh.
 */
final class FlyOrSwimPlanner implements RoutePlanner {
    /** How far short of an obstacle a move stops, in blocks. */
    private static final double GAP_BLOCKS = 0.25;

    /** How often a blocked line is halved to find how much of it is free. */
    private static final int BISECTIONS = 5;

    /** Whether a swimmer is still in water is tested at this interval, in blocks. */
    private static final double SAMPLE_BLOCKS = 0.5;

    private static final int MAX_SWIM_BLOCKS = 128;
    private static final int MAX_DIVE_BLOCKS = 3;
    private static final int MAX_FLY_OVER_BLOCKS = 256;

    private static final BodySize NEEDLE = new BodySize(1, 1);

    /** The directions in which a body moves clear of a slope or a wall that its box is in. */
    private static final int[][] WAYS_OUT = {
        {0, 1, 0},
        {1, 0, 0},
        {-1, 0, 0},
        {0, 0, 1},
        {0, 0, -1},
        {0, -1, 0},
        {1, 1, 1},
        {1, 1, -1},
        {-1, 1, 1},
        {-1, 1, -1}
    };

    final MeshContext context;
    final Body body;
    final Leash leash;
    private final MeshCollision collision;

    FlyOrSwimPlanner(MeshContext context, Body body, Leash leash) {
        this.context = context;
        this.collision = context.collision;
        this.body = body;
        this.leash = leash;
    }

    /** Returns whether the body can move in a straight line, and ends within its leash and the level's bounds. */
    boolean canMoveStraight(Position from, Position to) {
        return isAllowed(to) && collision.isClear(body.size(), from, to) && isSafe(from, to);
    }

    boolean isAllowed(Position point) {
        return leash.allows(point) && context.level.bounds().contains(point.cellX(), point.cellY(), point.cellZ());
    }

    /** Returns whether a line takes the body into no hazard. A flier may leave one that it is in. */
    boolean isSafe(Position from, Position to) {
        if (context.hasLiquid || !body.avoid().isEmpty()) {
            double halfWidth = Position.blocks(body.size().halfWidth());
            var box = SweptBox.between(
                    from, to, halfWidth, 0, Position.blocks(body.size().height()));
            if (context.triangles.findOverlap(box, this::isHazard) != TriangleCursor.END) {
                return body.flies() && collision.isInHazard(body, from);
            }
        }
        return body.flies() || staysInLiquid(from, to);
    }

    private boolean isHazard(int triangle) {
        var block = context.level.triangles().block(triangle);
        return (block.liquid() && (body.flies() || !block.swimmable()))
                || (!block.solid() && body.avoid().contains(block.name()));
    }

    private boolean staysInLiquid(Position from, Position to) {
        int samples = 1 + (int) (from.distance(to) / SAMPLE_BLOCKS);
        if (!from.isWithin(MAX_SWIM_BLOCKS, to)) {
            return false;
        }
        for (int sample = samples; sample >= 0; sample--) {
            var feet = Route.lerp(from, to, (double) sample / samples);
            if (collision.liquidSurfaceAbove(feet) == null || collision.isInHazard(body, feet)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns a point itself if the body's whole box is clear there, or else a clear point close to it, or null. A body
     * that rests on a slope or leans on a wall has a corner of its box in it.
     */
    @Nullable
    Position clearPointNear(Position point) {
        var size = body.size();
        if (collision.isClear(size, point, point)) {
            return point;
        }
        var middle = point.plus(0, size.height() / 2, 0);
        int farthest = Position.BLOCK + 2 * size.halfWidth();
        for (int distance = Position.BLOCK / 8; distance <= farthest; distance *= 2) {
            for (int[] way : WAYS_OUT) {
                var near = point.plus(way[0] * distance, way[1] * distance, way[2] * distance);
                if (collision.isClear(size, near, near)
                        && collision.isClear(NEEDLE, middle, near.plus(0, size.height() / 2, 0))
                        && isAllowed(near)
                        && isSafe(point, near)) {
                    return near;
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable Route routeToward(Position from, Position toward) {
        return moveToward(from, leash.clipWalk(from, toward));
    }

    /** Returns a route that goes as far toward a destination as the line is free, or null if there is none. */
    private @Nullable Route moveToward(Position from, Position destination) {
        var start = clearPointNear(from);
        if (start == null) {
            return null;
        }
        var aim = destination.plus(0, Math.max(0, start.y() - Math.max(from.y(), destination.y())), 0);
        if (canMoveStraight(start, aim)) {
            return new Route(from).to(start).to(aim);
        }
        double free = 0;
        for (int halving = 1; halving <= BISECTIONS; halving++) {
            double tried = free + 1.0 / (1 << halving);
            free = canMoveStraight(start, Route.lerp(start, aim, tried)) ? tried : free;
        }
        double blocks = start.distance(aim);
        double safeBlocks = free * blocks - GAP_BLOCKS;
        if (safeBlocks < GAP_BLOCKS) {
            return null;
        }
        // The new end is rounded, so the shorter line is tested again.
        var end = Route.lerp(start, aim, safeBlocks / blocks);
        return canMoveStraight(start, end) ? new Route(from).to(start).to(end) : null;
    }

    @Override
    public @Nullable Route strollToward(Position from, Position toward, SeededRandom random) {
        var level = leash.clipWalk(from, toward);
        if (!body.flies()) {
            int dive = random.nextIntBetween(-MAX_DIVE_BLOCKS * Position.BLOCK, MAX_DIVE_BLOCKS * Position.BLOCK);
            var route = moveToward(from, level.plus(0, dive, 0));
            return route != null ? route : moveToward(from, level);
        }
        var solid = context.solidUnder(collision.lowestFitAbove(body.size(), level));
        var aim = solid == null
                ? level
                : context.surfaceOver(solid).plus(0, random.roll(body.altitude()) * Position.BLOCK, 0);
        var route = moveToward(from, aim);
        if (context.isAtAltitude(body.altitude(), from)) {
            // A flight that is cut short may end at any height.
            return route != null && context.isAtAltitude(body.altitude(), route.end()) ? route : null;
        }
        // Under a low roof the flier cannot get to its altitude, and flies level.
        return route != null ? route : moveToward(from, level);
    }

    @Override
    public @Nullable Route directRoute(Position from, PathTarget pathTarget) {
        if (from.isWithin(pathTarget.arriveWithin(), pathTarget.to())) {
            return new Route(from);
        }
        var start = clearPointNear(from);
        var end = start == null ? null : endOf(start, pathTarget);
        if (start == null || end == null) {
            return null;
        }
        var route = new Route(from).to(start);
        return canMoveStraight(start, end) ? route.to(end) : body.flies() ? flyOver(route, end) : null;
    }

    /** Returns the clear point at which a move from a position to a target should end, or null if there is none. */
    @Nullable
    Position endOf(Position from, PathTarget pathTarget) {
        double within = pathTarget.arriveWithin();
        double share =
                Math.min(1, WalkPlanner.APPROACH_FRACTION * within / Math.max(1e-9, from.distance(pathTarget.to())));
        var end = clearPointNear(Route.lerp(pathTarget.to(), from, share));
        return end != null && (within == 0 || end.isWithin(within, pathTarget.to())) ? end : null;
    }

    /** Extends a route up, across and down, trying doubling heights. Under a roof this returns null. */
    private @Nullable Route flyOver(Route route, Position to) {
        var from = route.end();
        for (int blocks = 0; blocks <= MAX_FLY_OVER_BLOCKS; blocks = Math.max(1, 2 * blocks)) {
            int y = Math.max(from.y(), to.y()) + blocks * Position.BLOCK;
            var up = new Position(from.x(), y, from.z());
            var across = new Position(to.x(), y, to.z());
            if (!canMoveStraight(from, up) || !canMoveStraight(across, to)) {
                return null;
            } else if (canMoveStraight(up, across)) {
                return route.to(up).to(across).to(to);
            }
        }
        return null;
    }

    @Override
    public PathSearch newSearch(Supplier<Position> walkerPosition, PathTarget pathTarget) {
        return new FlyOrSwimSearch(this, walkerPosition, pathTarget);
    }
}
