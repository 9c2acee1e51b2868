package dev.teem.server.runtime;

/**
 * When each tick is due. A late tick runs at once, so that the world catches up; more than five behind, the missed time
 * is given up. Times are those of {@link System#nanoTime}.
 */
final class Pace {
    private static final int MOST_TICKS_BEHIND = 5;

    private static final long LONGEST_DOZE_NANOS = 250_000_000;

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
    private long wokeNanos;
    private boolean overran;

    Pace(int tickRate, long nowNanos) {
        periodNanos = 1_000_000_000L / tickRate;
        dueNanos = nowNanos;
        wokeNanos = nowNanos - periodNanos;
    }

    long dueNanos() {
        return dueNanos;
    }

    /** Zero or less when a tick is due. */
    long nanosUntilDue(long nowNanos) {
        return dueNanos - nowNanos;
    }

    /** How long a server with nobody to serve may sleep, after which it owes a few ticks. Zero while it owes any. */
    long nanosToDoze(long nowNanos) {
        return nanosUntilDue(nowNanos) > 0 ? dozeEndNanos() - nowNanos : 0;
    }

    /** The ticks that fell due in a doze are not late for that. */
    void wake(long nowNanos) {
        wokeNanos = nowNanos - dozeEndNanos() < 0 ? nowNanos : dozeEndNanos();
    }

    private long dozeEndNanos() {
        return dueNanos + Math.min(MOST_TICKS_BEHIND, LONGEST_DOZE_NANOS / periodNanos) * periodNanos;
    }

    /** Whether the next tick fell due in a doze. */
    boolean isPutOff() {
        return wokeNanos - dueNanos >= 0;
    }

    Start begin(long nowNanos) {
        boolean putOff = isPutOff();
        long behindNanos = nowNanos - (putOff ? wokeNanos : dueNanos);
        if (behindNanos > MOST_TICKS_BEHIND * periodNanos) {
            dueNanos = nowNanos + periodNanos;
            return Start.RESTARTED;
        }
        dueNanos += periodNanos;
        return !putOff && (overran || behindNanos > periodNanos / 2) ? Start.LATE : Start.ON_TIME;
    }

    void end(long nowNanos) {
        overran = nowNanos - dueNanos > 0;
    }
}
