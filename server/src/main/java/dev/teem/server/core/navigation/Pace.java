package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;

/** Gives routes and falls their ticks. */
final class Pace {
    /** Blocks a second, each second. */
    private static final double GRAVITY = 24;

    /** How fast a walker goes up or down a step at most, in blocks a second, unless it walks faster. */
    private static final double STEP_SPEED = 8;

    private static final int MAX_LEG_TICKS = 1 << 30;

    private Pace() {}

    /** What each leg gains or loses by rounding to whole ticks is made up on the next. */
    static Path walking(Entity walker, Route route, Clock clock) {
        var points = route.points();
        var path = Path.leaving(points.get(0), clock.now());
        double speed = walker.stats().speed();
        float yaw = walker.path().yaw();
        double owed = 0;
        for (int next = 1; next < points.size(); next++) {
            var from = points.get(next - 1);
            var to = points.get(next);
            double rise = Math.abs((double) to.y() - from.y()) / Position.BLOCK;
            double seconds = Settling.flies(walker)
                    ? from.distance(to) / speed
                    : Math.max(from.groundDistance(to) / speed, rise / Math.max(speed, STEP_SPEED));
            owed = Math.min(MAX_LEG_TICKS, owed + seconds * clock.tickRate());
            int ticks = (int) Math.max(1, Math.round(owed));
            owed = Math.max(-1, owed - ticks);
            path.to(to, ticks);
            yaw = yawOf(from, to, yaw);
        }
        return path.facing(yaw);
    }

    /** A straight drop, or standing still if the two places are one. The entity keeps its facing. */
    static Path falling(Entity entity, Position from, Position to, Clock clock) {
        var old = entity.path();
        float yaw = yawOf(old.at(clock.now()), old.at(clock.now() + 1), old.yaw());
        if (from.equals(to)) {
            return Path.standing(to, clock.now(), yaw, 0);
        }
        int ticks = clock.seconds(StrictMath.sqrt(2 * from.distance(to) / GRAVITY));
        return Path.leaving(from, clock.now()).to(to, ticks).facing(yaw);
    }

    private static float yawOf(Position from, Position to, float otherwise) {
        return from.x() == to.x() && from.z() == to.z() ? otherwise : Path.yawToward(from, to);
    }
}
