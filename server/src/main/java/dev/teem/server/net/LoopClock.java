package dev.teem.server.net;

import java.util.concurrent.TimeUnit;

/**
 * The time in which an event loop has been serving its sockets. It stands still while the loop does: in a long garbage
 * collection, or while the process is suspended. Clients' deadlines run on this clock, so that they do not pay for the
 * server's stall. Event loop only.
 */
final class LoopClock {
    /** The loop counts as stalled once this much time has passed since its last sweep. */
    static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private long sweptAtNanos = System.nanoTime();
    private long stalledNanos;

    long nowNanos() {
        long realNanos = System.nanoTime();
        long overdueNanos = realNanos - sweptAtNanos - STALL_NANOS;
        if (overdueNanos > 0) {
            stalledNanos += overdueNanos;
            sweptAtNanos += overdueNanos;
        }
        return realNanos - stalledNanos;
    }

    /** For how long the clock had stood still in all, when it was last read. */
    long stalledNanos() {
        return stalledNanos;
    }

    /** Notes that the loop has come round to its sweep, and returns the time. */
    long sweep() {
        long nowNanos = nowNanos();
        sweptAtNanos = nowNanos + stalledNanos;
        return nowNanos;
    }
}
