package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Home;
import org.jspecify.annotations.Nullable;

/** The disc in which a walk must stay. A line whose ends are in it stays in it. */
record Leash(Position center, double blocks) {
    static final Leash NONE = new Leash(new Position(0, 0, 0), Double.POSITIVE_INFINITY);

    /** More than rounding can move a point, in blocks. */
    private static final double SLACK = 4.0 / Position.BLOCK;

    /** A creature that is beyond its leash may go anywhere that is no farther. */
    static Leash of(@Nullable Home home, Position here) {
        if (home == null || home.leash() == Home.NO_LEASH) {
            return NONE;
        }
        var center = Position.floorOf(home.cell());
        return new Leash(center, Math.max(home.leash(), center.groundDistance(here)));
    }

    boolean allows(Position point) {
        return comesWithin(0, point);
    }

    boolean comesWithin(double margin, Position point) {
        return Double.isInfinite(blocks) || center.groundDistance(point) <= blocks + margin;
    }

    /** The last point of a line from inside that is well within the disc, or its start if there is none. */
    Position clip(Position from, Position to) {
        if (comesWithin(-SLACK, to) || from.groundDistance(to) == 0) {
            return to;
        }
        double x = (double) from.x() - center.x();
        double z = (double) from.z() - center.z();
        double dx = (double) to.x() - from.x();
        double dz = (double) to.z() - from.z();
        double radius = (blocks - SLACK) * Position.BLOCK;
        double lengthSquared = dx * dx + dz * dz;
        double outward = x * dx + z * dz;
        double discriminant = outward * outward - lengthSquared * (x * x + z * z - radius * radius);
        if (radius <= 0 || discriminant < 0) {
            return from;
        }
        double fraction = (StrictMath.sqrt(discriminant) - outward) / lengthSquared;
        return Route.along(from, to, Math.max(0, Math.min(1, fraction)));
    }
}
