package dev.teem.server.core.voxel;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the routes for one creature that need no A* search: a straight walk, a straight flight, or a flight over
 * obstacles. It also holds the size, leash and grid that the creature's search uses.
 */
final class DirectPathPlanner implements RoutePlanner {
    /** A walk aims at this fraction of the arrival radius from its target, so that it ends safely inside the radius. */
    private static final double APPROACH_FRACTION = 0.9;

    final Terrain terrain;
    final BodySize size;
    final Leash leash;
    final StraightWalk straight;
    final NavGrid grid;
    final VoxelCollision collision;
    private final Clock clock;
    private final boolean flies;

    DirectPathPlanner(Terrain terrain, VoxelCollision collision, Clock clock, Body body, Leash leash) {
        this.clock = clock;
        this.terrain = terrain;
        this.collision = collision;
        this.leash = leash;
        size = body.size();
        flies = body.flies();
        straight = new StraightWalk(terrain, collision, size);
        grid = new NavGrid(collision, size);
    }

    @Override
    public @Nullable Route routeToward(Position from, Position toward) {
        var level = new Position(toward.x(), from.y(), toward.z());
        double blocks = from.groundDistance(level);
        var destination = leash.clip(
                from, blocks > PathTarget.MAX_BLOCKS ? Route.lerp(from, level, PathTarget.MAX_BLOCKS / blocks) : level);
        var flight = fly(from, destination);
        return flight != null ? flight : straight.toward(from, destination);
    }

    @Override
    public @Nullable Route directRoute(Position from, PathTarget pathTarget) {
        if (from.isWithin(pathTarget.arriveWithin(), pathTarget.to())) {
            return new Route(from);
        }
        double nearEnough = pathTarget.arriveWithin() * APPROACH_FRACTION;
        var aim = Route.lerp(pathTarget.to(), from, nearEnough / from.distance(pathTarget.to()));
        var flight = fly(from, aim);
        flight = flight == null ? flyOver(from, aim) : flight;
        if (flight != null || !terrain.requestLoad(size.cellsAt(pathTarget.to()))) {
            return flight;
        }
        var target = resolveTarget(pathTarget);
        double blocks = from.groundDistance(target);
        var route = nearEnough > 0 && blocks > nearEnough
                ? walk(from, Route.lerp(target, from, nearEnough / blocks), target, pathTarget.arriveWithin())
                : null;
        return route != null ? route : walk(from, target, target, pathTarget.arriveWithin());
    }

    @Override
    public PathSearch newSearch(Supplier<Position> walkerPosition, PathTarget pathTarget) {
        return new AStarSearch(walkerPosition, pathTarget, this, clock);
    }

    /**
     * Returns the point that a walk must come near. An exact target is moved to the floor. The terrain there must be
     * resident.
     */
    Position resolveTarget(PathTarget pathTarget) {
        var to = pathTarget.to();
        if (pathTarget.arriveWithin() > 0) {
            return to;
        }
        var above = collision.lowestFitAbove(size, to);
        if (above.cellY() > to.cellY() + 1) {
            var center = grid.center(grid.nearest(to));
            var aside = new Position(center.x(), Math.max(0, to.y()), center.z());
            above = collision.fits(size, aside) ? aside : above;
        }
        return collision.fallDestination(size, above);
    }

    /**
     * Returns where a walk can end from a node's center: at the center, or after one last short step. Returns null if
     * neither is near enough to the target.
     */
    @Nullable
    Position endFrom(Position center, Position target, double within) {
        if (center.isWithin(within, target)) {
            return center;
        }
        boolean beside = Math.abs(center.x() - target.x()) < Position.BLOCK
                && Math.abs(center.z() - target.z()) < Position.BLOCK;
        var step = beside && leash.allows(target) ? straight.to(center, target) : null;
        return step != null && step.end().isWithin(within, target) ? step.end() : null;
    }

    boolean isWet(Position feet) {
        return collision.isWet(size, feet);
    }

    private @Nullable Route fly(Position from, Position to) {
        boolean clear = flies
                && leash.allows(to)
                && SweptVolume.requestTerrain(terrain, size, List.of(from, to))
                && collision.isClear(size, from, to);
        return clear ? new Route(from).to(to) : null;
    }

    /**
     * Returns a flight up, across and down, trying doubling heights. Under a roof this returns null, and the flyer has
     * to walk.
     */
    private @Nullable Route flyOver(Position from, Position to) {
        if (!flies
                || !leash.allows(to)
                || !collision.fits(size, to)
                || !SweptVolume.requestTerrain(terrain, size, List.of(from, to))) {
            return null;
        }
        long lastRead = collision.work.reads() + 2L * VoxelCollision.MAX_READS_AT_ONCE;
        for (int blocks = 0;
                blocks <= Column.HEIGHT && collision.work.reads() <= lastRead;
                blocks = Math.max(1, 2 * blocks)) {
            int y = Math.max(from.y(), to.y()) + blocks * Position.BLOCK;
            var up = new Position(from.x(), y, from.z());
            var across = new Position(to.x(), y, to.z());
            if (!collision.isClear(size, from, up) || !collision.isClear(size, across, to)) {
                return null;
            } else if (collision.isClear(size, up, across)) {
                return new Route(from).to(up).to(across).to(to);
            }
        }
        return null;
    }

    private @Nullable Route walk(Position from, Position aim, Position target, double within) {
        var route = leash.allows(aim) ? straight.to(from, aim) : null;
        if (route == null || !route.end().isWithin(within, target)) {
            return null;
        }
        // A line can slip diagonally through a gap that the grid cannot pass. Check the grid too, so that reachability
        // does not depend on the angle.
        return route.isZeroLength() || straight.isFlatGround(from, aim) || grid.connects(from, route.end())
                ? route
                : null;
    }
}
