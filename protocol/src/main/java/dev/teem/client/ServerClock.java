package dev.teem.client;

/** Estimates the server's tick between frames. Safe on any thread. */
final class ServerClock {
    /**
     * How much a late frame corrects the estimate. Network delay only ever makes a frame late, so an early frame
     * corrects it fully.
     */
    private static final double LATE_FRAME_WEIGHT = 0.05;

    private double ticksPerNano;
    private double tick;
    private long nanos;

    synchronized void start(long firstTick, int tickRate, long nowNanos) {
        ticksPerNano = tickRate / 1e9;
        tick = (double) firstTick;
        nanos = nowNanos;
    }

    synchronized void observe(long frameTick, long nowNanos) {
        double expected = tickAt(nowNanos);
        double lateness = expected - (double) frameTick;
        boolean stalled = lateness > ticksPerNano * 1e9;
        tick = lateness <= 0 || stalled ? (double) frameTick : expected - lateness * LATE_FRAME_WEIGHT;
        nanos = nowNanos;
    }

    synchronized double tickAt(long nowNanos) {
        return tick + (double) (nowNanos - nanos) * ticksPerNano;
    }
}
