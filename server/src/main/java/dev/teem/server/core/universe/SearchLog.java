package dev.teem.server.core.universe;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the {@link SearchReport} of one search for a place to settle a player, while it runs. It keeps the details
 * of only a few of the square rings that the search tries, so its memory is bounded.
 */
final class SearchLog {
    private static final int RINGS_KEPT = 12;

    private final List<RingReport> rings = new ArrayList<>();
    private final int radius;
    private final SearchCostMeter costMeter;
    private final long cellsBefore;
    private final long footprintsBefore;
    private int ringsTried;
    private long candidates;

    SearchLog(int radius, SearchCostMeter costMeter) {
        this.radius = radius;
        this.costMeter = costMeter;
        this.cellsBefore = costMeter.cells();
        this.footprintsBefore = costMeter.footprints();
    }

    void onRingTried(RingReport ring) {
        if (ringsTried++ < RINGS_KEPT) {
            rings.add(ring);
        } else {
            rings.set(RINGS_KEPT - 1, ring);
        }
        candidates += ring.candidates();
    }

    SearchReport finish(@Nullable PlacementResult winner, int winnerHoldings) {
        long cells = costMeter.cells() - cellsBefore;
        long footprints = costMeter.footprints() - footprintsBefore;
        return new SearchReport(radius, ringsTried, rings, candidates, cells, footprints, winner, winnerHoldings, "");
    }
}
