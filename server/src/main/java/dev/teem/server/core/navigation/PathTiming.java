package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.geometry.path.Route;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns routes and falls into timed {@link Path}s, by working out how many ticks each leg takes, and finds the part of
 * a timed path that is still ahead.
 */
final class PathTiming {
    /** In blocks per second squared. */
    private static final double GRAVITY = 24;

    /** The top vertical speed on a step, in blocks a second. A walker whose own speed is higher uses that instead. */
    private static final double STEP_BLOCKS_PER_SECOND = 8;

    private static final int MAX_LEG_TICKS = 1 << 30;

    private PathTiming() {}

    /**
     * Returns the timed path along a route. The error from rounding each leg to whole ticks is carried over to the next
     * leg.
     */
    static Path walking(Entity walker, Route route, Clock clock) {
        var points = route.points();
        var path = Path.builder(points.get(0), clock.now());
        double speed = walker.stats().speed();
        float yaw = walker.path().yaw();
        boolean staysOnFloors = GroundSnapper.bodyOf(walker).needsFloor();
        double owedTicks = 0;
        for (int next = 1; next < points.size(); next++) {
            var from = points.get(next - 1);
            var to = points.get(next);
            double rise = Math.abs((double) to.y() - from.y()) / Position.BLOCK;
            double seconds = !staysOnFloors
                    ? from.distance(to) / speed
                    : Math.max(from.groundDistance(to) / speed, rise / Math.max(speed, STEP_BLOCKS_PER_SECOND));
            owedTicks = Math.min(MAX_LEG_TICKS, owedTicks + seconds * clock.tickRate());
            int ticks = (int) Math.max(1, Math.round(owedTicks));
            owedTicks = Math.max(-1, owedTicks - ticks);
            path.to(to, ticks);
            yaw = yawOf(from, to, yaw);
        }
        return path.build(yaw);
    }

    /** Returns a straight fall, or a standing path if the two positions are equal. The entity keeps its facing. */
    static Path falling(Entity entity, Position from, Position to, Clock clock) {
        var old = entity.path();
        float yaw = yawOf(old.at(clock.now()), old.at(clock.now() + 1), old.yaw());
        if (from.equals(to)) {
            return Path.standing(to, clock.now(), yaw, 0);
        }
        int ticks = clock.secondsToTicks(StrictMath.sqrt(2 * from.distance(to) / GRAVITY));
        return Path.builder(from, clock.now()).to(to, ticks).build(yaw);
    }

    private static float yawOf(Position from, Position to, float otherwise) {
        return from.x() == to.x() && from.z() == to.z() ? otherwise : Path.yawToward(from, to);
    }

    /** Returns the path's position on a tick, followed by the corners still ahead. The list has at least two points. */
    static List<Position> remainingPoints(Path path, long tick) {
        var points = new ArrayList<Position>();
        points.add(path.at(tick));
        var corner = path.from();
        long cornerTick = path.startTick();
        for (int leg = 0; leg < path.legCount() - 1; leg++) {
            corner = corner.plus(path.dx(leg), path.dy(leg), path.dz(leg));
            cornerTick += path.ticks(leg);
            if (cornerTick > tick) {
                points.add(corner);
            }
        }
        points.add(path.end());
        return points;
    }
}
