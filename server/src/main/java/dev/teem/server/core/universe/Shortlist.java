package dev.teem.server.core.universe;

import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The best candidates of one ring that have room, kept so that the next search need not scan it again.
 *
 * <p>Everything that was left out is at least as bad as the cutoff, and can only get worse. So once the head of the
 * list has been checked against its present holdings, it is the one that a fresh scan would choose.
 */
final class Shortlist {
    private final RingReport report;
    private final int firstEndOfNewcomers;
    private final @Nullable Candidate cutoff;
    private PriorityQueue<Candidate> bestFirst;

    /**
     * @param firstEndOfNewcomers among the systems that no smaller ring crosses, the least outermost ring; {@link
     *     Rings#NONE} if there is no such system
     * @param cutoff the best candidate with room that was left out, or null if none was
     */
    Shortlist(RingReport report, int firstEndOfNewcomers, List<Candidate> kept, @Nullable Candidate cutoff) {
        this.report = report;
        this.firstEndOfNewcomers = firstEndOfNewcomers;
        this.cutoff = cutoff;
        this.bestFirst = new PriorityQueue<>(kept);
    }

    RingReport report() {
        return report;
    }

    /** Whether the ring crosses a system that no smaller ring crosses, nor any from the given one outward. */
    boolean hasNewcomerInside(int ring) {
        return firstEndOfNewcomers < ring;
    }

    /** The head of the list, or null. */
    @Nullable
    Candidate best() {
        return bestFirst.peek();
    }

    /** Whether only another scan can tell which candidate is best. */
    boolean isUsedUp() {
        return bestFirst.isEmpty() && cutoff != null;
    }

    /** Says whether the head's holdings are still as listed. If not, it is moved to where it now belongs. */
    boolean checkBest(Holdings holdings, int limit) {
        var best = best();
        if (best == null) {
            return true;
        }
        int now = holdings.in(best.corner());
        if (now == best.holdings()) {
            return true;
        }
        bestFirst.remove();
        var worse = new Candidate(best.corner(), best.rank(), now);
        if (now < limit && (cutoff == null || worse.compareTo(cutoff) < 0)) {
            bestFirst.add(worse);
        } else if (bestFirst.isEmpty()) {
            bestFirst = new PriorityQueue<>(1); // A full ring is remembered for long; let its array go.
        }
        return false;
    }

    int size() {
        return bestFirst.size();
    }
}
