package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Trace;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reports the outcome of each claim request and each lost claim. It completes the requests, writes the holder's trace,
 * updates the counts, and notifies hosts of losses.
 */
final class Verdicts {
    private record Answered(Action action, ClaimKey key, int score, Outcome outcome) implements Trace.Decision {
        @Override
        public String describe() {
            String asked = action.name().toLowerCase(Locale.ROOT) + " " + key;
            return asked + (action == Action.CLAIM ? " with score " + score : "") + ": " + outcome.describe();
        }
    }

    private record Unasked(ClaimKey key, String what) implements Trace.Decision {
        @Override
        public String describe() {
            return key + ": " + what;
        }
    }

    private final Clock clock;
    private final Parties parties;
    private final ReservationCounts counts;
    private final Consumer<Event> hosts;
    private final Long2ObjectOpenHashMap<Trace> traces = new Long2ObjectOpenHashMap<>(2);

    Verdicts(Clock clock, Parties parties, ReservationCounts counts, Consumer<Event> hosts) {
        this.clock = clock;
        this.parties = parties;
        this.counts = counts;
        this.hosts = hosts;
    }

    void answer(Ask ask, Outcome outcome) {
        settle(ask, outcome);
        trace(ask.holder(), new Answered(ask.action(), ask.key(), ask.score(), outcome));
    }

    /** Denies a claim as throttled, and names the limit in the holder's trace. */
    void throttle(Ask ask, String limit) {
        settle(ask, Outcome.DENIED_THROTTLED);
        trace(ask.holder(), new Unasked(ask.key(), "denied, " + limit));
    }

    private void settle(Ask ask, Outcome outcome) {
        for (var request : ask.requests()) {
            request.settle(outcome);
            counts.add(outcome);
        }
    }

    void announceLoss(Hold hold, Outcome outcome) {
        counts.add(outcome);
        note(hold, outcome.describe());
        hosts.accept(new ClaimLost(hold.holder, hold.key, outcome));
    }

    void note(Hold hold, String what) {
        trace(hold.holder, new Unasked(hold.key, what));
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
        if (parties.exists(holder)) {
            traces.computeIfAbsent(holder, (long unused) -> new Trace()).add(clock.now(), decision);
        }
    }
}
