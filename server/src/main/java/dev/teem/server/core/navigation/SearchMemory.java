package dev.teem.server.core.navigation;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Limits the total nodes that long path searches of one priority and body class may hold, across all spaces. Queues
 * that wait for memory are served round-robin.
 */
final class SearchMemory {
    private final int capacity;
    private final Set<PathRequestQueue> waiting = new LinkedHashSet<>();
    private int reserved;

    SearchMemory(int capacity) {
        this.capacity = capacity;
    }

    /**
     * Reserves memory for a number of nodes. Returns false if too little is free or another search is already waiting.
     */
    boolean tryReserve(int nodes) {
        boolean granted = waiting.isEmpty() && reserved + nodes <= capacity;
        reserved += granted ? nodes : 0;
        return granted;
    }

    void await(PathRequestQueue queue) {
        waiting.add(queue);
    }

    /**
     * Frees a number of nodes, which may be 0, and grants free memory to the waiting queues, one search each in turn.
     */
    void release(int nodes) {
        reserved -= nodes;
        while (!waiting.isEmpty()) {
            var queue = waiting.iterator().next();
            var search = queue.nextAwaitingMemory();
            if (search != null && reserved + search.pathTarget().maxNodes() > capacity) {
                return;
            }
            waiting.remove(queue);
            if (search != null) {
                reserved += search.pathTarget().maxNodes();
                queue.grantMemory(search);
                waiting.add(queue);
            }
        }
    }

    int reserved() {
        return reserved;
    }
}
