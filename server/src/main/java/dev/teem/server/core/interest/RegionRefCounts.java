package dev.teem.server.core.interest;

import dev.teem.server.core.base.Clock;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;

/**
 * Counts the player subscriptions to each region (a cube of 64 blocks a side). It also remembers a region for 10 s
 * after its last subscription ends.
 */
final class RegionRefCounts {
    private static final int LINGER_SECONDS = 10;

    /**
     * The most regions that are remembered after losing their last subscription. Beyond this, which takes a great many
     * teleports, the oldest are forgotten early.
     */
    static final int MAX_RELEASED = 65_536;

    private final Clock clock;
    private final Long2IntOpenHashMap counts = new Long2IntOpenHashMap(2);

    /** The tick on which each region lost its last subscription, oldest first. */
    private final Long2LongLinkedOpenHashMap releasedAtTick = new Long2LongLinkedOpenHashMap(2);

    RegionRefCounts(Clock clock) {
        this.clock = clock;
    }

    /** Adds a subscription to a region, and returns whether it is the region's only one. */
    boolean add(long region) {
        releasedAtTick.remove(region);
        return counts.addTo(region, 1) == 0;
    }

    void remove(long region) {
        if (counts.addTo(region, -1) == 1) {
            counts.remove(region);
            releasedAtTick.put(region, clock.now());
            if (releasedAtTick.size() > MAX_RELEASED) {
                releasedAtTick.removeFirstLong();
            }
        }
    }

    boolean covers(long region) {
        return counts.containsKey(region);
    }

    boolean coveredRecently(long region) {
        return counts.containsKey(region) || releasedAtTick.containsKey(region);
    }

    void expire() {
        while (!releasedAtTick.isEmpty()
                && clock.hasPassed(releasedAtTick.get(releasedAtTick.firstLongKey()), LINGER_SECONDS)) {
            releasedAtTick.removeFirstLong();
        }
    }

    boolean isEmpty() {
        return counts.isEmpty() && releasedAtTick.isEmpty();
    }
}
