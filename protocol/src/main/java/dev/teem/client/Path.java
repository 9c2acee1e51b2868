package dev.teem.client;

import dev.teem.protocol.v1.Leg;
import dev.teem.protocol.v1.Motion;

/**
 * Computes an entity's position and facing at any time, from a Motion message and the tick on which that motion began.
 */
record Path(Motion motion, long startTick) {
    static Path of(Motion motion, long frameTick) {
        return new Path(motion, frameTick - Integer.toUnsignedLong(motion.getElapsed()));
    }

    Point pointAt(double tick) {
        double x = motion.getFrom().getX();
        double y = motion.getFrom().getY();
        double z = motion.getFrom().getZ();
        double elapsed = tick - (double) startTick;
        for (int i = 0; i < motion.getLegsCount() && elapsed >= 0; i++) {
            Leg leg = motion.getLegs(i);
            long ticks = Integer.toUnsignedLong(leg.getTicks());
            x += displacement(leg.getDx(), elapsed, ticks);
            y += displacement(leg.getDy(), elapsed, ticks);
            z += displacement(leg.getDz(), elapsed, ticks);
            elapsed -= (double) ticks;
        }
        return new Point(x / Point.UNITS_PER_BLOCK, y / Point.UNITS_PER_BLOCK, z / Point.UNITS_PER_BLOCK);
    }

    float yawAt(double tick) {
        double elapsed = tick - (double) startTick;
        for (int i = 0; i < motion.getLegsCount() && elapsed >= 0 && !motion.getKeepFacing(); i++) {
            Leg leg = motion.getLegs(i);
            elapsed -= (double) Integer.toUnsignedLong(leg.getTicks());
            if (elapsed < 0 && (leg.getDx() != 0 || leg.getDz() != 0)) {
                return (float) Math.toDegrees(Math.atan2(leg.getDx(), leg.getDz()));
            }
        }
        return motion.getYaw();
    }

    /**
     * Returns how far a leg has moved along one axis. Whole ticks round down exactly as the server does, and a
     * fractional tick interpolates between the two ticks around it.
     */
    private static double displacement(int delta, double elapsed, long ticks) {
        if (elapsed >= (double) ticks) {
            return delta;
        }
        long whole = (long) elapsed;
        double before = (double) Math.floorDiv(delta * whole, ticks);
        double after = (double) Math.floorDiv(delta * (whole + 1), ticks);
        return before + (after - before) * (elapsed - (double) whole);
    }
}
