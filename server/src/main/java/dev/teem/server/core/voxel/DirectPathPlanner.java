package dev.teem.server.core.voxel;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.MoveMode;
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
 * Finds the routes for one creature that need no A* search: a straight walk, a straight swim, climb or flight, or a flight over
 * obstacles. It also holds the size, leash and grid that the creature's search uses.
 */
final class DirectPathPlanner implements RoutePlanner {
    /** A walk aims at this fraction of the arrival radius from its target, so that it ends safely inside the radius. */
    private static final double APPROACH_FRACTION = 0.9;

    final Terrain terrain;
    final BodySize size;
    final Leash leash;
    final TraversalRules rules;
    private final StraightWalk straight;
    final NavGrid grid;
    final VoxelCollision collision;
    private final Clock clock;
    private final Body body;
    private final StraightMove3d straight3d;

    DirectPathPlanner(Terrain terrain, VoxelCollision collision, Clock clock, Body body, Leash leash) {
        this.clock = clock;
        this.terrain = terrain;
        this.collision = collision;
        this.leash = leash;
        size = body.size();
        this.body = body;
        rules = collision.rulesFor(body);
        straight = new StraightWalk(terrain, collision, rules, StepRules.MAX_DROP_BLOCKS);
        straight3d = new StraightMove3d(terrain, collision, rules);
        grid = new NavGrid(collision, rules);
    }

    @Override
    public @Nullable Route routeToward(Position from, Position toward) {
        var destination = leash.clipWalk(from, toward);
        return body.walks() ? straight.toward(from, destination) : straight3d.toward(from, destination);
    }

    @Override
    public @Nullable Route strollToward(Position from, Position toward, SeededRandom random) {
        return new StrollPlanner(terrain, collision, rules).plan(from, leash.clipWalk(from, toward), random);
    }

    @Override
    public @Nullable Route directRoute(Position from, PathTarget pathTarget) {
        if (from.isWithin(pathTarget.arriveWithin(), pathTarget.to())) {
            return new Route(from);
        }
        double nearEnough = pathTarget.arriveWithin() * APPROACH_FRACTION;
        var aim = Route.lerp(pathTarget.to(), from, nearEnough / from.distance(pathTarget.to()));
        if (!terrain.requestLoad(size.cellsAt(pathTarget.to()))) {
            return null;
        }
        var target = resolveTarget(pathTarget);
        if (!body.walks()) {
            var end = nearEnough > 0 ? aim : target;
            if (!leash.allows(end)) {
                return null;
            }
            var line = straight3d.to(from, end);
            return line == null && body.flies() ? flyOver(from, end) : line;
        }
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
     * Returns the point that a walk must come near. An exact target is moved to where the body can rest. The terrain there must be
     * resident.
     */
    Position resolveTarget(PathTarget pathTarget) {
        var to = pathTarget.to();
        if (pathTarget.arriveWithin() > 0) {
            return to;
        }
        if (body.mode() == MoveMode.SWIM) {
            var water = rules.canOccupy(to) ? to : rules.nearestInCube(to.cell(), 1);
            return water == null ? to : water;
        }
        var above = collision.lowestFitAbove(size, to);
        if (above.cellY() > to.cellY() + 1) {
            var center = grid.center(grid.nearest(to));
            var aside = new Position(center.x(), Math.max(0, to.y()), center.z());
            above = collision.fits(size, aside) ? aside : above;
        }
        return rules.restingPlace(above);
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
                && Math.abs(center.z() - target.z()) < Position.BLOCK
                && (body.walks() || Math.abs(center.y() - target.y()) < Position.BLOCK);
        var step = beside && leash.allows(target) ? lineTo(center, target) : null;
        return step != null && step.end().isWithin(within, target) ? step.end() : null;
    }

    /** Returns a straight route to a point, or null. A walk ends on whichever floor the line leads to. */
    @Nullable
    Route lineTo(Position from, Position to) {
        return body.walks() ? straight.to(from, to) : straight3d.to(from, to);
    }

    /** Returns a straight route that ends exactly at a point, or null. */
    @Nullable
    Route exactLineTo(Position from, Position to) {
        var line = lineTo(from, to);
        if (line != null && line.end().equals(to)) {
            return line;
        }
        return body.walks() && !body.needsFloor() ? straight3d.to(from, to) : null;
    }

    /**
     * Returns a flight up, across and down, trying doubling heights. Under a roof this returns null, and the flier needs
     * a search.
     */
    private @Nullable Route flyOver(Position from, Position to) {
        if (!collision.fits(size, to) || !SweptVolume.requestTerrain(terrain, size, List.of(from, to))) {
            return null;
        }
        long lastRead = collision.work.reads() + 2L * VoxelCollision.MAX_READS_AT_ONCE;
        for (int blocks = 0;
                blocks <= Column.HEIGHT && collision.work.reads() <= lastRead;
                blocks = Math.max(1, 2 * blocks)) {
            int y = Math.max(from.y(), to.y()) + blocks * Position.BLOCK;
            var up = new Position(from.x(), y, from.z());
            var across = new Position(to.x(), y, to.z());
            if (straight3d.to(from, up) == null || straight3d.to(across, to) == null) {
                return null;
            } else if (straight3d.to(up, across) != null) {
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
