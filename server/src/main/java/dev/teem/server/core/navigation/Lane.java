package dev.teem.server.core.navigation;

import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.TickQueue;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the A* searches of one priority in round-robin time slices. Most searches end within their first slice. A longer
 * search must reserve memory for all the nodes that it may visit, or else discard its progress and wait for memory.
 * This bounds memory however many creatures search, and long searches never hold up short ones.
 */
final class Lane {
    private static final int TURN_NODES = 512;

    private final Clock clock;
    private final Set<Search> ready = new LinkedHashSet<>(2);
    private final Set<Search> awaitingRoom = new LinkedHashSet<>(2);
    private final Set<Search> awaitingTerrain = new LinkedHashSet<>(2);
    private final TickQueue<Search> terrainChecks = new TickQueue<>();
    private final Map<Search, Integer> reserved = new LinkedHashMap<>(2);
    private final SearchMemory memory;

    /** The steps left in the time slice of the first ready search. A slice may span ticks. */
    private int turnLeft = TURN_NODES;

    Lane(Clock clock, SearchMemory memory) {
        this.memory = memory;
        this.clock = clock;
    }

    void add(Search search) {
        ready.add(search);
    }

    void remove(Search search) {
        if (!ready.isEmpty() && ready.iterator().next().equals(search)) {
            turnLeft = TURN_NODES;
        }
        ready.remove(search);
        awaitingRoom.remove(search);
        awaitingTerrain.remove(search);
        var held = reserved.remove(search);
        memory.release(held == null ? 0 : held);
    }

    @Nullable
    Search nextAwaitingRoom() {
        return awaitingRoom.isEmpty() ? null : awaitingRoom.iterator().next();
    }

    /** Makes a waiting search ready, after {@link SearchMemory} has reserved its nodes. */
    void grantRoom(Search search) {
        awaitingRoom.remove(search);
        reserved.put(search, search.goal().maxNodes());
        ready.add(search);
    }

    /** Resumes the searches whose wait for terrain is over. Returns whether any search is ready to run. */
    boolean wake() {
        for (Search search; (search = terrainChecks.poll(clock.now())) != null; ) {
            if (!awaitingTerrain.contains(search)) {
                continue;
            }
            if (search.resume()) {
                awaitingTerrain.remove(search);
                ready.add(search);
            } else {
                checkLater(search);
            }
        }
        return !ready.isEmpty();
    }

    /**
     * Runs searches until the budget is spent, and passes each finished search to the callback. Returns the nodes
     * spent.
     */
    int serve(BudgetShare budget, Consumer<Search> ended) {
        int spent = 0;
        while (!ready.isEmpty() && budget.tryBegin()) {
            var search = ready.iterator().next();
            for (; turnLeft > 0 && search.state() == Search.State.RUNNING && budget.tryBegin(); turnLeft--) {
                int nodes = search.step();
                budget.spend(nodes);
                spent += nodes;
            }
            if (search.state() != Search.State.RUNNING && search.state() != Search.State.AWAITING_TERRAIN) {
                remove(search);
                ended.accept(search);
            } else if (turnLeft == 0 || search.state() == Search.State.AWAITING_TERRAIN) {
                endTurn(search);
            }
        }
        return spent;
    }

    private void endTurn(Search search) {
        turnLeft = TURN_NODES;
        ready.remove(search);
        boolean waits = search.state() == Search.State.AWAITING_TERRAIN;
        // A search that waits for terrain in its first slice reserves no memory: it has little progress to lose, and
        // would hold the memory for a long time.
        boolean hasRoom = reserved.containsKey(search) || (!waits && reserve(search));
        if (!hasRoom) {
            search.rewind();
        }
        if (waits) {
            awaitingTerrain.add(search);
            checkLater(search);
        } else if (hasRoom) {
            ready.add(search);
        } else {
            awaitingRoom.add(search);
            memory.await(this);
            memory.release(0);
        }
    }

    private boolean reserve(Search search) {
        int nodes = search.goal().maxNodes();
        if (!memory.tryReserve(nodes)) {
            return false;
        }
        reserved.put(search, nodes);
        return true;
    }

    private void checkLater(Search search) {
        terrainChecks.add(Settling.nextTerrainCheck(clock, search.waitingSinceTick()), search);
    }
}
