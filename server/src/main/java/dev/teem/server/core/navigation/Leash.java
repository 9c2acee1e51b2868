package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Home;
import org.jspecify.annotations.Nullable;

/**
 * The horizontal circle around a creature's home that a walk must stay in. A circle is convex, so testing the ends of a
 * straight leg is enough.
 */
record Leash(Position center, double radiusBlocks) {
    static final Leash NONE = new Leash(new Position(0, 0, 0), Double.POSITIVE_INFINITY);

    /** A margin, in blocks, that is larger than any rounding error in a position. */
    private static final double SLACK_BLOCKS = 4.0 / Position.BLOCK;

    /**
     * Returns the leash for a walk from a position. If the creature is already outside its leash, the radius grows to
     * its current distance.
     */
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
        return Double.isInfinite(radiusBlocks) || center.groundDistance(point) <= radiusBlocks + margin;
    }

    /**
     * Shortens a line that starts inside the circle so that it ends at least {@link #SLACK_BLOCKS} inside the edge. Returns
     * the new end, or the start if no such point exists.
     */
    Position clip(Position from, Position to) {
        if (comesWithin(-SLACK_BLOCKS, to) || from.groundDistance(to) == 0) {
            return to;
        }
        double x = (double) from.x() - center.x();
        double z = (double) from.z() - center.z();
        double dx = (double) to.x() - from.x();
        double dz = (double) to.z() - from.z();
        double radius = (radiusBlocks - SLACK_BLOCKS) * Position.BLOCK;
        double lengthSquared = dx * dx + dz * dz;
        double outward = x * dx + z * dz;
        double discriminant = outward * outward - lengthSquared * (x * x + z * z - radius * radius);
        if (radius <= 0 || discriminant < 0) {
            return from;
        }
        double fraction = (StrictMath.sqrt(discriminant) - outward) / lengthSquared;
        return Route.lerp(from, to, Math.max(0, Math.min(1, fraction)));
    }
}
