package dev.teem.server.net;

/**
 * One connection's rate of messages: a steady rate with a burst. Messages pile up in the socket while the server does
 * not read it, so that time is added to the burst for a while. Times are those of a {@link LoopClock}. Event loop only.
 */
final class RateLimit {
    private final long nanosPerMessage;
    private final long burstNanos;

    /** How long the messages so far still need, if they are to keep to the steady rate. */
    private long owedNanos;

    /** Time in which the connection was not read. It lapses as fast as the connection is read again. */
    private long creditNanos;

    private long lastNanos;
    private long lastStalledNanos;

    RateLimit(Limits.Input limits, long nowNanos, long stalledNanos) {
        nanosPerMessage = 1_000_000_000L / limits.perSecond();
        burstNanos = limits.burst() * nanosPerMessage;
        lastNanos = nowNanos;
        lastStalledNanos = stalledNanos;
    }

    /** Accounts for the time since the last call, in which reading was either paused or not. */
    void advance(long nowNanos, long stalledNanos, boolean paused) {
        long elapsedNanos = nowNanos - lastNanos;
        if (paused) {
            creditNanos += elapsedNanos;
        } else {
            owedNanos = Math.max(0, owedNanos - elapsedNanos);
            creditNanos = Math.max(0, creditNanos - elapsedNanos);
        }
        creditNanos += stalledNanos - lastStalledNanos;
        lastNanos = nowNanos;
        lastStalledNanos = stalledNanos;
    }

    /** Counts one message, and returns false if that is one too many. */
    boolean count() {
        if (creditNanos >= nanosPerMessage) {
            creditNanos -= nanosPerMessage;
            return true;
        }
        owedNanos += nanosPerMessage;
        return owedNanos <= burstNanos;
    }
}
