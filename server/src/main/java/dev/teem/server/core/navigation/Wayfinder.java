package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes of one creature that take no search. */
final class Wayfinder {
    /** A walk aims this much of the way out from its goal to the edge of what is near enough. */
    private static final double APPROACH = 0.9;

    final Terrain terrain;
    final Size size;
    final Leash leash;
    final StraightWalk straight;
    final Grid grid;
    final Footing footing;
    private final boolean flies;

    Wayfinder(Terrain terrain, Footing footing, Entity walker, Leash leash) {
        this.terrain = terrain;
        this.footing = footing;
        this.leash = leash;
        size = walker.size();
        flies = Settling.flies(walker);
        straight = new StraightWalk(terrain, footing, size);
        grid = new Grid(footing, size);
    }

    /** As far toward a point across the ground as a straight line and the leash go. */
    @Nullable
    Route stroll(Position from, Position toward) {
        var level = new Position(toward.x(), from.y(), toward.z());
        double blocks = from.groundDistance(level);
        var goal =
                leash.clip(from, blocks > Goal.MAX_BLOCKS ? Route.along(from, level, Goal.MAX_BLOCKS / blocks) : level);
        var flight = fly(from, goal);
        return flight != null ? flight : straight.toward(from, goal);
    }

    /** The way to a goal that takes no search, if there is one. It goes nowhere if the creature is there already. */
    @Nullable
    Route direct(Position from, Goal goal) {
        if (from.isWithin(goal.within(), goal.to())) {
            return new Route(from);
        }
        double nearEnough = goal.within() * APPROACH;
        var aim = Route.along(goal.to(), from, nearEnough / from.distance(goal.to()));
        var flight = fly(from, aim);
        flight = flight == null ? flyOver(from, aim) : flight;
        if (flight != null || !terrain.need(size.cellsAt(goal.to()))) {
            return flight;
        }
        var target = target(goal);
        double blocks = from.groundDistance(target);
        var route = nearEnough > 0 && blocks > nearEnough
                ? walk(from, Route.along(target, from, nearEnough / blocks), target, goal.within())
                : null;
        return route != null ? route : walk(from, target, target, goal.within());
    }

    /** The point that a walk must come near. The terrain there must be resident. */
    Position target(Goal goal) {
        var to = goal.to();
        if (goal.within() > 0) {
            return to;
        }
        var above = footing.roomAbove(size, to);
        if (above.cellY() > to.cellY() + 1) {
            var center = grid.center(grid.nearest(to));
            var aside = new Position(center.x(), Math.max(0, to.y()), center.z());
            above = footing.fits(size, aside) ? aside : above;
        }
        return footing.landing(size, above);
    }

    /** Where a walk that has come to a node's center ends: there, a last short step on, or null if not near enough. */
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
        return footing.isWet(size, feet);
    }

    private @Nullable Route fly(Position from, Position to) {
        boolean clear = flies
                && leash.allows(to)
                && Swath.need(terrain, size, List.of(from, to))
                && footing.isClear(size, from, to);
        return clear ? new Route(from).to(to) : null;
    }

    /** Up, across and down, at doubling heights. Under a roof there is no such way, and a flyer has to walk. */
    private @Nullable Route flyOver(Position from, Position to) {
        if (!flies || !leash.allows(to) || !footing.fits(size, to) || !Swath.need(terrain, size, List.of(from, to))) {
            return null;
        }
        long lastRead = footing.reads() + 2L * Footing.MAX_READS_AT_ONCE;
        for (int blocks = 0; blocks <= Column.HEIGHT && footing.reads() <= lastRead; blocks = Math.max(1, 2 * blocks)) {
            int y = Math.max(from.y(), to.y()) + blocks * Position.BLOCK;
            var up = new Position(from.x(), y, from.z());
            var across = new Position(to.x(), y, to.z());
            if (!footing.isClear(size, from, up) || !footing.isClear(size, across, to)) {
                return null;
            } else if (footing.isClear(size, up, across)) {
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
        // A line can slip across the corner of a gap. Whether a goal can be reached must not depend on the angle.
        return route.goesNowhere() || straight.isPlain(from, aim) || grid.connects(from, route.end()) ? route : null;
    }
}
