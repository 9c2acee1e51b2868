package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition.Footprint;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Knows the best candidate of any ring. It scans a ring when it must, and keeps the shortlists of the rings last asked
 * about, since the radius stands still for hundreds of holdings. What it remembers changes the cost, never the answer.
 */
final class Survey {
    /**
     * How much is remembered, in candidates of about 36 bytes.
     *
     * @param perRing the length of a shortlist
     * @param inAll over all rings
     */
    record Memory(int perRing, int inAll) {
        static final Memory DEFAULT = new Memory(1024, 500_000);
    }

    /** What a ring's report and bookkeeping weigh, in candidates. */
    private static final int RING_WEIGHT = 16;

    private final Atlas atlas;
    private final Rings rings;
    private final Holdings holdings;
    private final int limit;
    private final Work work;
    private final Memory memory;

    /** Least recently used first. */
    private final Map<Integer, Shortlist> known = new LinkedHashMap<>(16, 0.75f, true);

    private long weight;
    private @Nullable Draft draft;

    Survey(Atlas atlas, Rings rings, Holdings holdings, int limit, Work work, Memory memory) {
        this.atlas = atlas;
        this.rings = rings;
        this.holdings = holdings;
        this.limit = limit;
        this.work = work;
        this.memory = memory;
    }

    /** A ring's shortlist, whose best is right as of now; or null if the budget ran out first. Then ask again. */
    @Nullable
    Shortlist study(int ring) {
        while (work.hasLeft()) {
            var list = known.get(ring);
            if (list == null || list.isUsedUp()) {
                scan(ring);
                continue;
            }
            work.testCell();
            int sizeBefore = list.size();
            if (list.checkBest(holdings, limit)) {
                return list;
            }
            weight -= sizeBefore - list.size();
        }
        return null;
    }

    /** How much is remembered, in the unit of {@link Memory}. */
    long weight() {
        return weight;
    }

    private void scan(int ring) {
        if (draft == null || draft.ring != ring) {
            draft = new Draft(ring);
        }
        if (draft.scan.advance(draft)) {
            remember(ring, draft.finish());
            draft = null;
        }
    }

    private void remember(int ring, Shortlist list) {
        var replaced = known.put(ring, list);
        weight += weightOf(list) - (replaced == null ? 0 : weightOf(replaced));
        var oldest = known.values().iterator();
        while (weight > memory.inAll() && known.size() > 1) {
            weight -= weightOf(oldest.next());
            oldest.remove();
        }
    }

    private static int weightOf(Shortlist list) {
        return RING_WEIGHT + list.size();
    }

    /** The shortlist of the ring that is being scanned. */
    private final class Draft implements RingScan.Finder {
        final int ring;
        final RingScan scan;
        private final PriorityQueue<Candidate> worstFirst = new PriorityQueue<>(Comparator.reverseOrder());
        private @Nullable Candidate cutoff;
        private int firstEndOfNewcomers = Rings.NONE;

        Draft(int ring) {
            this.ring = ring;
            this.scan = new RingScan(ring, rings, atlas, work);
        }

        @Override
        public void found(Footprint system) {
            if (rings.innermost(system) == ring) {
                firstEndOfNewcomers = Math.min(firstEndOfNewcomers, rings.outermost(system));
            }
            long corner = Corners.of(system.x(), system.y());
            var candidate = new Candidate(corner, atlas.rankOf(corner), holdings.in(corner));
            if (candidate.holdings() < limit && (cutoff == null || candidate.compareTo(cutoff) < 0)) {
                worstFirst.add(candidate);
                if (worstFirst.size() > memory.perRing()) {
                    cutoff = worstFirst.remove();
                }
            }
        }

        Shortlist finish() {
            return new Shortlist(scan.report(), firstEndOfNewcomers, List.copyOf(worstFirst), cutoff);
        }
    }
}
