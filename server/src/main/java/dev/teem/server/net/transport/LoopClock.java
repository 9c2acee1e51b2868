package dev.teem.server.net.transport;

import java.util.concurrent.TimeUnit;

/**
 * A clock that measures the time in which an event loop has been serving its sockets. It stops while the loop is
 * stalled, as in a long garbage collection or while the process is suspended. Clients' deadlines use this clock, so
 * that a server stall does not time them out. Event loop only.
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

    /** Returns the total time for which the clock had been stopped, as of its last reading. */
    long stalledNanos() {
        return stalledNanos;
    }

    /** Records that the loop has run its periodic sweep, and returns the current time. */
    long recordSweep() {
        long nowNanos = nowNanos();
        sweptAtNanos = nowNanos + stalledNanos;
        return nowNanos;
    }
}
