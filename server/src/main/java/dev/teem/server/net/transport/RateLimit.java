package dev.teem.server.net.transport;

/**
 * Limits one connection's message rate to a steady rate plus a burst. Messages pile up in the socket while the server
 * is not reading it, so that time is temporarily credited on top of the burst. Times come from a {@link LoopClock}.
 * Event loop only.
 */
final class RateLimit {
    private final long nanosPerMessage;
    private final long burstNanos;

    /** How much more time must pass for the messages so far to average out to the steady rate. */
    private long debtNanos;

    /** Credit for time in which the connection was not read. It expires in real time once reading resumes. */
    private long creditNanos;

    private long lastNanos;
    private long lastStalledNanos;

    RateLimit(GatewayLimits.Input limits, long nowNanos, long stalledNanos) {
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
            debtNanos = Math.max(0, debtNanos - elapsedNanos);
            creditNanos = Math.max(0, creditNanos - elapsedNanos);
        }
        creditNanos += stalledNanos - lastStalledNanos;
        lastNanos = nowNanos;
        lastStalledNanos = stalledNanos;
    }

    /** Counts one message. Returns false if that exceeds the limit. */
    boolean tryAcquire() {
        if (creditNanos >= nanosPerMessage) {
            creditNanos -= nanosPerMessage;
            return true;
        }
        debtNanos += nanosPerMessage;
        return debtNanos <= burstNanos;
    }
}
