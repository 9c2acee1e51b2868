package dev.teem.server.core.navigation;

import java.util.LinkedHashSet;
import java.util.Set;

/** The room, in nodes, for the long searches of one kind in all spaces. Lanes that wait for room get it in turns. */
final class SearchMemory {
    private final int capacity;
    private final Set<Lane> waiting = new LinkedHashSet<>();
    private int reserved;

    SearchMemory(int capacity) {
        this.capacity = capacity;
    }

    /** Reserves room, unless there is too little or another search is waiting for it. */
    boolean tryReserve(int nodes) {
        boolean granted = waiting.isEmpty() && reserved + nodes <= capacity;
        reserved += granted ? nodes : 0;
        return granted;
    }

    void await(Lane lane) {
        waiting.add(lane);
    }

    /** Frees some room, which may be none, and hands what is free to the waiting lanes, one search each. */
    void release(int nodes) {
        reserved -= nodes;
        while (!waiting.isEmpty()) {
            var lane = waiting.iterator().next();
            var search = lane.nextAwaitingRoom();
            if (search != null && reserved + search.goal().maxNodes() > capacity) {
                return;
            }
            waiting.remove(lane);
            if (search != null) {
                reserved += search.goal().maxNodes();
                lane.grantRoom(search);
                waiting.add(lane);
            }
        }
    }

    int reserved() {
        return reserved;
    }
}
