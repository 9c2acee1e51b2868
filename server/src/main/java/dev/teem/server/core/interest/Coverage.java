package dev.teem.server.core.interest;

import dev.teem.server.core.base.Clock;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;

/**
 * Counts the player subscriptions to each region (a cube of 64 blocks a side). It also remembers a region for 10 s
 * after its last subscription ends.
 */
final class Coverage {
    private static final int LINGER_SECONDS = 10;

    /**
     * The most regions that are remembered after losing their last subscription. Beyond this, which takes a great many
     * teleports, the oldest are forgotten early.
     */
    static final int MAX_DESERTED = 65_536;

    private final Clock clock;
    private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap(2);

    /** The tick on which each region lost its last subscription, oldest first. */
    private final Long2LongLinkedOpenHashMap deserted = new Long2LongLinkedOpenHashMap(2);

    Coverage(Clock clock) {
        this.clock = clock;
    }

    /** Adds a subscription to a region, and returns whether it is the region's only one. */
    boolean add(long region) {
        deserted.remove(region);
        return counts.addTo(region, 1) == 0;
    }

    void remove(long region) {
        if (counts.addTo(region, -1) == 1) {
            counts.remove(region);
            deserted.put(region, clock.now());
            if (deserted.size() > MAX_DESERTED) {
                deserted.removeFirstLong();
            }
        }
    }

    boolean covers(long region) {
        return counts.containsKey(region);
    }

    boolean coveredLately(long region) {
        return counts.containsKey(region) || deserted.containsKey(region);
    }

    void expire() {
        while (!deserted.isEmpty() && clock.hasPassed(deserted.get(deserted.firstLongKey()), LINGER_SECONDS)) {
            deserted.removeFirstLong();
        }
    }

    boolean isEmpty() {
        return counts.isEmpty() && deserted.isEmpty();
    }
}
