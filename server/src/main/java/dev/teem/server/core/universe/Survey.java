package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition.Footprint;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best orbital system for a new holding on any ring of the universe. It scans a ring only when it must, and
 * caches the candidates of the most recently used rings, since the spawn ring keeps its radius for hundreds of
 * holdings. The cache changes the cost, never the result.
 */
final class Survey {
    /**
     * The size limits of the cache, in candidates of about 36 bytes each.
     *
     * @param perRing the most candidates kept for one ring
     * @param inAll the most kept over all rings
     */
    record Memory(int perRing, int inAll) {
        static final Memory DEFAULT = new Memory(1024, 500_000);
    }

    /** The memory of one ring's report and bookkeeping, counted in candidates. */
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

    /**
     * Returns a ring's cached candidates, with the best one checked against its current holdings. Returns null if the
     * budget ran out first; call again on a later tick.
     */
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

    /** Returns the size of the cache, in the unit of {@link Memory}. */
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

    /** An unfinished scan of one ring, with the best candidates found so far. */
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
