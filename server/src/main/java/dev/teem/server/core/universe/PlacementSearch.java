package dev.teem.server.core.universe;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the orbital system for one new holding (a player's settlement), such as a new player's homeworld. The search
 * starts on the spawn ring, a square around the universe's center that grows with the number of holdings, and may take
 * several ticks.
 *
 * <p>It runs in rounds. A round widens the ring until it finds a system with no holdings or has used up its expansions,
 * the number of times that it may move on to new systems. In that case it picks the system with the fewest holdings
 * among those it saw, and if all are full, another round follows. The starting radius is fixed when the search begins,
 * but holdings are counted as of the tick on which it ends, including any added meanwhile.
 */
public final class PlacementSearch {
    /** A ring of the current round that had no empty system, with its best candidate when it was last checked. */
    private record Fallback(Candidate best, int order, int ring) {}

    private final UniverseLayout layout;
    private final Rings rings;
    private final RingCandidateFinder finder;
    private final SearchLog log;
    private final Consumer<SearchReport> whenDone;
    private final int radius;
    private final int maxExpansions;
    private final PriorityQueue<Fallback> fallbacks =
            new PriorityQueue<>(Comparator.comparing(Fallback::best).thenComparingInt(Fallback::order));
    private int nextRing;
    private int expansionsLeft;
    private boolean roundOver;
    private @Nullable SearchReport report;

    PlacementSearch(
            UniverseLayout layout,
            Rings rings,
            RingCandidateFinder finder,
            SearchCostMeter costMeter,
            int radius,
            int maxExpansions,
            Consumer<SearchReport> whenDone) {
        this.layout = layout;
        this.rings = rings;
        this.finder = finder;
        this.log = new SearchLog(radius, costMeter);
        this.whenDone = whenDone;
        this.radius = radius;
        this.maxExpansions = maxExpansions;
        this.nextRing = radius;
        this.expansionsLeft = maxExpansions;
    }

    /** Continues the search while the tick's budget lasts. Returns true once the search is done. */
    public boolean advance() {
        while (report == null) {
            if (roundOver && fallbacks.isEmpty()) {
                beginNextRound();
                continue;
            }
            var list = finder.candidatesOf(roundOver ? fallbacks.element().ring() : nextRing);
            if (list == null) {
                return false;
            }
            if (roundOver) {
                confirmFallback(list);
            } else {
                tryRing(list);
            }
        }
        return true;
    }

    /**
     * Returns the result of a finished search, or null if no system has room. Add the holding in the same tick, because
     * the result may be out of date afterwards.
     */
    public @Nullable PlacementResult placement() {
        return requireNonNull(report, "The search is not done yet.").winner();
    }

    private void tryRing(RingCandidateCache list) {
        int ring = nextRing;
        log.onRingTried(list.report());
        var best = list.best();
        if (best != null && best.isFree()) {
            choose(best, ring);
            return;
        }
        if (best != null) {
            fallbacks.add(new Fallback(best, fallbacks.size(), ring));
        }
        // Only a ring that crosses a system new to this search uses up an expansion. Inside the starting radius, a
        // system that extends out to that radius is not new, because the search's first ring crossed it.
        if (ring != radius && list.hasNewSystemInside(ring < radius ? radius : Rings.NONE)) {
            expansionsLeft--;
        }
        nextRing = ringAfter(ring);
        roundOver = expansionsLeft == 0 || nextRing == Rings.NONE;
    }

    /**
     * Returns the next ring to try. The order is outward to the universe's edge, then from the center out to the
     * starting radius.
     */
    private int ringAfter(int ring) {
        int next = rings.firstWithSectorFrom(ring + 1);
        if (ring >= radius && next != Rings.NONE) {
            return next;
        }
        if (ring >= radius) {
            next = rings.firstWithSectorFrom(0);
        }
        return next < radius ? next : Rings.NONE;
    }

    /**
     * Chooses the best fallback if it has gained no holding since its ring was tried. Otherwise the ring is queued
     * again with its current best candidate, if it has one.
     */
    private void confirmFallback(RingCandidateCache list) {
        var fallback = fallbacks.remove();
        var best = list.best();
        if (fallback.best().equals(best)) {
            choose(fallback.best(), fallback.ring());
        } else if (best != null) {
            fallbacks.add(new Fallback(best, fallback.order(), fallback.ring()));
        }
    }

    private void beginNextRound() {
        if (nextRing == Rings.NONE) {
            finishWithoutResult();
        } else {
            expansionsLeft = Math.max(1, maxExpansions);
            roundOver = false;
        }
    }

    private void choose(Candidate winner, int ring) {
        var system = requireNonNull(layout.systemAt(SystemKey.x(winner.corner()), SystemKey.y(winner.corner())));
        finish(log.finish(new PlacementResult(system, ring), winner.holdings()));
    }

    /** Ends the search because no system has room. */
    void finishWithoutResult() {
        finish(log.finish(null, 0));
    }

    private void finish(SearchReport finished) {
        report = finished;
        whenDone.accept(finished);
    }
}
