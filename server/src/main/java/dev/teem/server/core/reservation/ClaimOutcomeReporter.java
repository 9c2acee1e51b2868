package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Trace;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports what became of each request for a claim (an entity's reservation of a target), and of each claim that was
 * lost. It completes the requests, adds to the entity's trace (its latest decisions, which the console shows), updates
 * the counts, and notifies hosts (the studio's game logic) of losses.
 */
final class ClaimOutcomeReporter {
    private record RequestDecision(ClaimAction action, ClaimKey key, int score, Outcome outcome)
            implements Trace.Decision {
        @Override
        public String describe() {
            String asked = action.name().toLowerCase(Locale.ROOT) + " " + key;
            return asked + (action == ClaimAction.CLAIM ? " with score " + score : "") + ": " + outcome.describe();
        }
    }

    private record ClaimEvent(ClaimKey key, String what) implements Trace.Decision {
        @Override
        public String describe() {
            return key + ": " + what;
        }
    }

    private final Clock clock;
    private final ClaimEligibility eligibility;
    private final ReservationCounts counts;
    private final Consumer<Event> hosts;
    private final Long2ObjectOpenHashMap<Trace> traces = new Long2ObjectOpenHashMap<>(2);

    ClaimOutcomeReporter(Clock clock, ClaimEligibility eligibility, ReservationCounts counts, Consumer<Event> hosts) {
        this.clock = clock;
        this.eligibility = eligibility;
        this.counts = counts;
        this.hosts = hosts;
    }

    void report(MergedClaimRequest merged, Outcome outcome) {
        completeRequests(merged, outcome);
        trace(merged.holder(), new RequestDecision(merged.action(), merged.key(), merged.score(), outcome));
    }

    /** Denies a claim as throttled, and names the limit in the holder's trace. */
    void throttle(MergedClaimRequest merged, String limit) {
        completeRequests(merged, Outcome.DENIED_THROTTLED);
        trace(merged.holder(), new ClaimEvent(merged.key(), "denied, " + limit));
    }

    /** Denies a claim on a locked drop as taken, and names the lock in the holder's trace. */
    void denyAsLocked(MergedClaimRequest merged) {
        completeRequests(merged, Outcome.DENIED_TAKEN);
        trace(merged.holder(), new ClaimEvent(merged.key(), "denied, the drop is locked to other players"));
    }

    private void completeRequests(MergedClaimRequest merged, Outcome outcome) {
        for (var request : merged.requests()) {
            request.complete(outcome);
            counts.add(outcome);
        }
    }

    void reportLoss(ClaimEntry entry, Outcome outcome) {
        if (entry.key.isAttackPlace()) {
            return;
        }
        counts.add(outcome);
        addToTrace(entry, outcome.describe());
        hosts.accept(new ClaimLost(entry.holder, entry.key, outcome));
    }

    void addToTrace(ClaimEntry entry, String what) {
        if (!entry.key.isAttackPlace()) {
            trace(entry.holder, new ClaimEvent(entry.key, what));
        }
    }

    @Nullable
    Trace traceOf(long holder) {
        return traces.get(holder);
    }

    void forget(long holder) {
        traces.remove(holder);
    }

    private void trace(long holder, Trace.Decision decision) {
        // Nothing would ever remove the trace of an id that is not in this space.
        if (eligibility.exists(holder)) {
            traces.computeIfAbsent(holder, (long unused) -> new Trace()).add(clock.now(), decision);
        }
    }
}
