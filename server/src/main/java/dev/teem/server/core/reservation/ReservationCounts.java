package dev.teem.server.core.reservation;

import java.util.EnumMap;
import java.util.Map;

/** Counts each outcome of claims (entities' reservations of targets) since the server started, over all spaces. */
public final class ReservationCounts {
    private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);

    public long of(Outcome outcome) {
        return counts.getOrDefault(outcome, 0L);
    }

    void add(Outcome outcome) {
        counts.merge(outcome, 1L, Long::sum);
    }
}
