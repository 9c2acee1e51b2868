package dev.teem.server.core.reservation;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Invariant;
import org.jspecify.annotations.Nullable;

/**
 * A holder's request to acquire, renew or release a claim. It gets its outcome when {@link Reservations#resolve} next
 * runs.
 */
public final class ClaimRequest {
    private final ClaimAction action;
    private final long holder;
    private final ClaimKey key;
    private final int score;
    private final int ttlTicks;
    private @Nullable Outcome outcome;

    ClaimRequest(ClaimAction action, long holder, ClaimKey key, int score, int ttlTicks) {
        this.action = action;
        this.holder = holder;
        this.key = key;
        this.score = score;
        this.ttlTicks = ttlTicks;
    }

    public ClaimAction action() {
        return action;
    }

    public long holder() {
        return holder;
    }

    public ClaimKey key() {
        return key;
    }

    public int score() {
        return score;
    }

    public boolean isComplete() {
        return outcome != null;
    }

    /** Returns the outcome. Call this only once {@link #isComplete} is true. */
    public Outcome outcome() {
        return requireNonNull(outcome, "The request has not been settled yet.");
    }

    int ttlTicks() {
        return ttlTicks;
    }

    void complete(Outcome outcome) {
        Invariant.check(this.outcome == null, "a reservation request was settled twice");
        this.outcome = outcome;
    }
}
