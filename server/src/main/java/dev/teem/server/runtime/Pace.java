package dev.teem.server.runtime;

/**
 * When each tick is due. A late tick runs at once, so that the world catches up; more than five behind, the missed time
 * is given up. Times are those of {@link System#nanoTime}.
 */
final class Pace {
    private static final int MOST_TICKS_BEHIND = 5;

    /** How a tick's start kept to the schedule. */
    enum Start {
        ON_TIME,
        /** It fell due before the one before it had ended, or over half a period before the thread woke. */
        LATE,
        /** It was so late that the schedule now counts from it. */
        RESTARTED
    }

    private final long periodNanos;
    private long dueNanos;
    private boolean overran;

    Pace(int tickRate, long nowNanos) {
        periodNanos = 1_000_000_000L / tickRate;
        dueNanos = nowNanos;
    }

    long dueNanos() {
        return dueNanos;
    }

    /** Zero or less when a tick is due. */
    long nanosUntilDue(long nowNanos) {
        return dueNanos - nowNanos;
    }

    Start begin(long nowNanos) {
        long behindNanos = nowNanos - dueNanos;
        if (behindNanos > MOST_TICKS_BEHIND * periodNanos) {
            dueNanos = nowNanos + periodNanos;
            return Start.RESTARTED;
        }
        dueNanos += periodNanos;
        return overran || behindNanos > periodNanos / 2 ? Start.LATE : Start.ON_TIME;
    }

    void end(long nowNanos) {
        overran = nowNanos - dueNanos > 0;
    }
}
