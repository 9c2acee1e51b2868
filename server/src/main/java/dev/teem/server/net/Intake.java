package dev.teem.server.net;

import dev.teem.server.auth.Role;
import java.util.concurrent.atomic.AtomicInteger;

/** How much one connection may send: the size of a message, its rate, and its share of the inbox. */
final class Intake {
    /** A stalled tick must not let players fill the heap, even within their rate. */
    private static final int PLAYER_UNFINISHED_BYTES = 4 * Bounds.PLAYER_MESSAGE_BYTES;

    private final Limits.Input limits;
    private final long nanosPerMessage;
    private final AtomicInteger unfinishedMessages = new AtomicInteger();
    private final AtomicInteger unfinishedBytes = new AtomicInteger();
    private int messageBytes = Bounds.HELLO_MESSAGE_BYTES;
    private boolean host;
    /** When the messages so far would have been sent, had they kept to the steady rate. */
    private long paidUntilNanos;

    Intake(Limits.Input limits, long nowNanos) {
        this.limits = limits;
        this.nanosPerMessage = 1_000_000_000L / limits.perSecond();
        this.paidUntilNanos = nowNanos;
    }

    void admit(Role role) {
        host = role.mayHost();
        messageBytes = host ? Bounds.HOST_MESSAGE_BYTES : Bounds.PLAYER_MESSAGE_BYTES;
    }

    boolean isHost() {
        return host;
    }

    int messageBytes() {
        return messageBytes;
    }

    /** Counts one message; false if that is one too many. */
    boolean withinRate(long nowNanos) {
        if (host) {
            return true;
        }
        long owedNanos = Math.max(0, paidUntilNanos - nowNanos) + nanosPerMessage;
        paidUntilNanos = nowNanos + owedNanos;
        return owedNanos <= limits.burst() * nanosPerMessage;
    }

    void started(int bytes) {
        unfinishedMessages.incrementAndGet();
        unfinishedBytes.addAndGet(bytes);
    }

    /** Any thread. */
    void finished(int bytes) {
        unfinishedMessages.decrementAndGet();
        unfinishedBytes.addAndGet(-bytes);
    }

    boolean isFull() {
        return unfinishedMessages.get() >= limits.unfinishedMessages()
                || unfinishedBytes.get() >= (host ? limits.unfinishedBytes() : PLAYER_UNFINISHED_BYTES);
    }
}
