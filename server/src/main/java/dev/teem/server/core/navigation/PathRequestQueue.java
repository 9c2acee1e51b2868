package dev.teem.server.core.navigation;

import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.geometry.path.PathSearch;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the path searches of one priority in round-robin time slices. Most searches end within their first slice. A
 * longer search must reserve memory for all the nodes that it may visit, or else discard its progress and wait for
 * memory. This bounds memory however many creatures search, and long searches never hold up short ones.
 */
final class PathRequestQueue {
    private static final int SLICE_NODES = 512;

    private final Clock clock;
    private final Set<PathSearch> ready = new LinkedHashSet<>(2);
    private final Set<PathSearch> awaitingMemory = new LinkedHashSet<>(2);
    private final Set<PathSearch> awaitingTerrain = new LinkedHashSet<>(2);
    private final TickQueue<PathSearch> terrainChecks = new TickQueue<>();
    private final Map<PathSearch, Integer> reserved = new LinkedHashMap<>(2);
    private final SearchMemory memory;

    /** The steps left in the time slice of the first ready search. A slice may span ticks. */
    private int sliceStepsLeft = SLICE_NODES;

    PathRequestQueue(Clock clock, SearchMemory memory) {
        this.memory = memory;
        this.clock = clock;
    }

    void add(PathSearch search) {
        ready.add(search);
    }

    void remove(PathSearch search) {
        if (!ready.isEmpty() && ready.iterator().next().equals(search)) {
            sliceStepsLeft = SLICE_NODES;
        }
        ready.remove(search);
        awaitingMemory.remove(search);
        awaitingTerrain.remove(search);
        var reservedNodes = reserved.remove(search);
        memory.release(reservedNodes == null ? 0 : reservedNodes);
    }

    @Nullable
    PathSearch nextAwaitingMemory() {
        return awaitingMemory.isEmpty() ? null : awaitingMemory.iterator().next();
    }

    /** Makes a waiting search ready, after {@link SearchMemory} has reserved its nodes. */
    void grantMemory(PathSearch search) {
        awaitingMemory.remove(search);
        reserved.put(search, search.pathTarget().maxNodes());
        ready.add(search);
    }

    /** Resumes the searches whose wait for terrain is over. Returns whether any search is ready to run. */
    boolean resumeLoaded() {
        for (PathSearch search; (search = terrainChecks.poll(clock.now())) != null; ) {
            if (!awaitingTerrain.contains(search)) {
                continue;
            }
            if (search.tryResume()) {
                awaitingTerrain.remove(search);
                ready.add(search);
            } else {
                scheduleTerrainCheck(search);
            }
        }
        return !ready.isEmpty();
    }

    /**
     * Runs searches until the budget is spent, and passes each finished search to the callback. Returns the nodes
     * spent.
     */
    int runSearches(BudgetShare budget, Consumer<PathSearch> ended) {
        int spent = 0;
        while (!ready.isEmpty() && budget.tryBegin()) {
            var search = ready.iterator().next();
            for (;
                    sliceStepsLeft > 0 && search.state() == PathSearch.State.RUNNING && budget.tryBegin();
                    sliceStepsLeft--) {
                int nodes = search.step();
                budget.spend(nodes);
                spent += nodes;
            }
            if (search.state() != PathSearch.State.RUNNING && search.state() != PathSearch.State.AWAITING_TERRAIN) {
                remove(search);
                ended.accept(search);
            } else if (sliceStepsLeft == 0 || search.state() == PathSearch.State.AWAITING_TERRAIN) {
                endSlice(search);
            }
        }
        return spent;
    }

    private void endSlice(PathSearch search) {
        sliceStepsLeft = SLICE_NODES;
        ready.remove(search);
        boolean waits = search.state() == PathSearch.State.AWAITING_TERRAIN;
        // A search that waits for terrain in its first slice reserves no memory: it has little progress to lose, and
        // would hold the memory for a long time.
        boolean hasRoom = reserved.containsKey(search) || (!waits && reserve(search));
        if (!hasRoom) {
            search.reset();
        }
        if (waits) {
            awaitingTerrain.add(search);
            scheduleTerrainCheck(search);
        } else if (hasRoom) {
            ready.add(search);
        } else {
            awaitingMemory.add(search);
            memory.await(this);
            memory.release(0);
        }
    }

    private boolean reserve(PathSearch search) {
        int nodes = search.pathTarget().maxNodes();
        if (!memory.tryReserve(nodes)) {
            return false;
        }
        reserved.put(search, nodes);
        return true;
    }

    private void scheduleTerrainCheck(PathSearch search) {
        terrainChecks.add(GroundSnapper.nextTerrainCheck(clock, search.waitingSinceTick()), search);
    }
}
