package dev.teem.server.core.reservation;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Invariant;
import org.jspecify.annotations.Nullable;

/**
 * A request to acquire, renew or release a claim. A claim reserves a target (an entity, a building or a cell, named by
 * the {@link ClaimKey}) for one entity, the holder, so that, for example, two pets do not run for the same drop.
 * Requests come from creatures' behaviors, and from hosts (the studio's game logic) on an entity's behalf.
 *
 * <p>A request is not decided when it is made. {@link Reservations#resolve} decides all of a tick's requests together,
 * and the requester keeps this object to read the {@link #outcome} afterwards. When new claims compete for a target,
 * the highest {@code score} wins, and then the lowest holder id. A behavior scores by the negated distance, so the
 * nearest creature wins. Only a holder's four highest-scoring new claims of a tick compete. A score never takes away a
 * claim that is already held, and renewals and releases ignore it.
 *
 * <p>{@code holder} is an entity id. {@code ttlTicks} is the lease: how long the claim lasts after it is granted or
 * renewed.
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
