package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * The per-tick pathfinding budgets, derived from the {@code budgets.path_nodes} setting, and the memory limits for
 * searches. All spaces share them. Large bodies have separate budgets, so that they take nothing from ordinary
 * creatures. Every budget is in nodes: one node is one step of an ordinary creature's search, or
 * {@link WorkMeter#READS_PER_UNIT} terrain reads.
 */
public final class PathBudgets {
    /**
     * The lower limit of the routine budget, so that a small {@code path_nodes} slows only searches. Creatures still
     * think, wander and fall.
     */
    private static final int MIN_ROUTINE_NODES = 20_000;

    final Budget searches;
    final Budget largeSearches = new Budget(0);

    /** Pays for behavior updates, straight walks, snapping to the ground and leaving containers. */
    final Budget routine = new Budget(0);

    /** Pays for the routine work of large bodies, and of creatures whose last behavior update was expensive. */
    final Budget costlyRoutine = new Budget(0);

    final SearchMemory urgentMemory = new SearchMemory(3 * PathTarget.MAX_NODES);
    final SearchMemory leisurelyMemory = new SearchMemory(2 * PathTarget.MAX_NODES);
    final SearchMemory largeUrgentMemory = new SearchMemory(PathTarget.MAX_NODES);
    final SearchMemory largeLeisurelyMemory = new SearchMemory(PathTarget.MAX_NODES);

    /** The argument is the budget for the searches of ordinary bodies, from which the others take their size. */
    public PathBudgets(Budget pathNodes) {
        searches = pathNodes;
        refill(pathNodes.limit());
    }

    /** Begins a tick. */
    public void refill(int pathNodes) {
        searches.refill(pathNodes);
        int routineNodes = Math.max(pathNodes, MIN_ROUTINE_NODES);
        largeSearches.refill((pathNodes + 3) / 4);
        routine.refill(routineNodes);
        costlyRoutine.refill(routineNodes / 4);
    }

    /** Returns the nodes that the searches of all spaces have reserved memory for. */
    public int reservedNodes() {
        return urgentMemory.reserved()
                + leisurelyMemory.reserved()
                + largeUrgentMemory.reserved()
                + largeLeisurelyMemory.reserved();
    }
}
