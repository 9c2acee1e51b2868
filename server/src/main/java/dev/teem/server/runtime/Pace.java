package dev.teem.server.runtime;

/**
 * Computes when each tick is due. A late tick runs at once, so that the world catches up, but if the server is more
 * than five ticks behind, the missed time is skipped. A server without clients may take an idle sleep over a few ticks
 * and then run them together. All times are {@link System#nanoTime} values.
 */
final class Pace {
    private static final int MOST_TICKS_BEHIND = 5;

    private static final long LONGEST_DOZE_NANOS = 250_000_000;

    /** Whether a tick started on schedule. */
    enum Start {
        ON_TIME,
        /** The tick fell due before the previous tick had ended, or more than half a period before the thread woke. */
        LATE,
        /** The tick was so late that the schedule now counts from its start. */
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

    /** Returns the time until the next tick, which is zero or less if the tick is due. */
    long nanosUntilDue(long nowNanos) {
        return dueNanos - nowNanos;
    }

    /**
     * Returns how long a server without clients may sleep. A few ticks will be due when it wakes. Returns zero if a
     * tick is already due.
     */
    long nanosToDoze(long nowNanos) {
        return nanosUntilDue(nowNanos) > 0 ? dozeEndNanos() - nowNanos : 0;
    }

    /** Records the end of an idle sleep, so that the ticks that fell due during it do not count as late. */
    void wake(long nowNanos) {
        wokeNanos = nowNanos - dozeEndNanos() < 0 ? nowNanos : dozeEndNanos();
    }

    private long dozeEndNanos() {
        return dueNanos + Math.min(MOST_TICKS_BEHIND, LONGEST_DOZE_NANOS / periodNanos) * periodNanos;
    }

    /** Returns whether the next tick fell due during an idle sleep. */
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
