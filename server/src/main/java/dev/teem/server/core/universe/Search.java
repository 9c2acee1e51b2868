package dev.teem.server.core.universe;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The search for one holding's place, spread over ticks.
 *
 * <p>It goes in rounds. A round widens the ring until it finds a free candidate or has used its expansions, and then
 * settles for the occupied candidate with the fewest holdings. If all are full, another round follows. The radius is
 * fixed when the search begins; holdings count as they are on the tick when it ends, whatever was founded meanwhile.
 */
public final class Search {
    /** A ring of this round with no free candidate, and its best one when last looked at. */
    private record Fallback(Candidate best, int order, int ring) {}

    private final Atlas atlas;
    private final Rings rings;
    private final Survey survey;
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

    Search(
            Atlas atlas,
            Rings rings,
            Survey survey,
            Work work,
            int radius,
            int maxExpansions,
            Consumer<SearchReport> whenDone) {
        this.atlas = atlas;
        this.rings = rings;
        this.survey = survey;
        this.log = new SearchLog(radius, work);
        this.whenDone = whenDone;
        this.radius = radius;
        this.maxExpansions = maxExpansions;
        this.nextRing = radius;
        this.expansionsLeft = maxExpansions;
    }

    /** Works while the tick's budget lasts, and says whether the search is done. */
    public boolean advance() {
        while (report == null) {
            if (roundOver && fallbacks.isEmpty()) {
                beginNextRound();
                continue;
            }
            var list = survey.study(roundOver ? fallbacks.element().ring() : nextRing);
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

    /** Once it is done: the place, or null if no system has room. Found on it in the same tick, while it is valid. */
    public @Nullable Site site() {
        return requireNonNull(report, "The search is not done yet.").winner();
    }

    private void tryRing(Shortlist list) {
        int ring = nextRing;
        log.tried(list.report());
        var best = list.best();
        if (best != null && best.isFree()) {
            choose(best, ring);
            return;
        }
        if (best != null) {
            fallbacks.add(new Fallback(best, fallbacks.size(), ring));
        }
        // Inside the radius, a system that reaches out to it was crossed by this search's first ring.
        if (ring != radius && list.hasNewcomerInside(ring < radius ? radius : Rings.NONE)) {
            expansionsLeft--;
        }
        nextRing = ringAfter(ring);
        roundOver = expansionsLeft == 0 || nextRing == Rings.NONE;
    }

    /** Outward to the edge, then from the center back out to the radius. */
    private int ringAfter(int ring) {
        int next = rings.firstFrom(ring + 1);
        if (ring >= radius && next != Rings.NONE) {
            return next;
        }
        if (ring >= radius) {
            next = rings.firstFrom(0);
        }
        return next < radius ? next : Rings.NONE;
    }

    /** The best of the fallbacks wins only if nothing has been founded in it since its ring was tried. */
    private void confirmFallback(Shortlist list) {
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
            giveUp();
        } else {
            expansionsLeft = Math.max(1, maxExpansions);
            roundOver = false;
        }
    }

    private void choose(Candidate winner, int ring) {
        var system = requireNonNull(atlas.systemAt(Corners.x(winner.corner()), Corners.y(winner.corner())));
        finish(log.finish(new Site(system, ring), winner.holdings()));
    }

    /** Ends the search because no system has room. */
    void giveUp() {
        finish(log.finish(null, 0));
    }

    private void finish(SearchReport finished) {
        report = finished;
        whenDone.accept(finished);
    }
}
