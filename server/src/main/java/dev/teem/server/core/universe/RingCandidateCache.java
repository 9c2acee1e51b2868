package dev.teem.server.core.universe;

import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Caches the best orbital systems of one ring (a square around the universe's center) that have room for a holding (a
 * player's settlement), so that the next placement search need not scan the ring again.
 *
 * <p>Every system that was left out is at least as bad as the cutoff, and can only get worse. So once the best cached
 * candidate has been checked against its current holdings, it is the one that a fresh scan would choose.
 */
final class RingCandidateCache {
    private final RingReport report;
    private final int minOuterRingOfNewSystems;
    private final @Nullable Candidate cutoff;
    private PriorityQueue<Candidate> bestFirst;

    /**
     * @param minOuterRingOfNewSystems the smallest outermost ring among the systems that this ring crosses and no
     *     smaller ring does, or {@link Rings#NONE} if there is no such system
     * @param cutoff the best candidate with room that was left out, or null if none was
     */
    RingCandidateCache(
            RingReport report, int minOuterRingOfNewSystems, List<Candidate> kept, @Nullable Candidate cutoff) {
        this.report = report;
        this.minOuterRingOfNewSystems = minOuterRingOfNewSystems;
        this.cutoff = cutoff;
        this.bestFirst = new PriorityQueue<>(kept);
    }

    RingReport report() {
        return report;
    }

    /**
     * Returns whether this ring crosses a system that no smaller ring crosses and that lies wholly inside the given
     * ring.
     */
    boolean hasNewSystemInside(int ring) {
        return minOuterRingOfNewSystems < ring;
    }

    /** Returns the best cached candidate, or null if there is none. */
    @Nullable
    Candidate best() {
        return bestFirst.peek();
    }

    /**
     * Returns whether the cached candidates are used up although others were left out, so that the ring must be scanned
     * again.
     */
    boolean needsRescan() {
        return bestFirst.isEmpty() && cutoff != null;
    }

    /**
     * Returns whether the best candidate's cached holding count is still correct. If it is not, the candidate is
     * re-sorted with its new count, or dropped if it is now full or past the cutoff.
     */
    boolean revalidateBest(Holdings holdings, int limit) {
        var best = best();
        if (best == null) {
            return true;
        }
        int now = holdings.countAt(best.corner());
        if (now == best.holdings()) {
            return true;
        }
        bestFirst.remove();
        var worse = new Candidate(best.corner(), best.rank(), now);
        if (now < limit && (cutoff == null || worse.compareTo(cutoff) < 0)) {
            bestFirst.add(worse);
        } else if (bestFirst.isEmpty()) {
            bestFirst = new PriorityQueue<>(1); // A full ring stays cached for a long time, so free its array.
        }
        return false;
    }

    int size() {
        return bestFirst.size();
    }
}
