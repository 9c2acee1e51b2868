package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.Urgency;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a creature walking after a moving target. It plans a new path only when the target has moved far enough, and
 * backs off after failed searches.
 */
final class Pursuit {
    private static final double STALE_BLOCKS = 2;

    /**
     * Failed searches are the most expensive, so each consecutive failure doubles the wait, from 2 s up to this limit.
     */
    private static final int LONGEST_RETRY_SECONDS = 8;

    private final boolean leashed;
    private final int maxNodes;
    private @Nullable Position aim;
    private long retryTick;
    private int failures;

    Pursuit(boolean leashed, int maxNodes) {
        this.leashed = leashed;
        this.maxNodes = maxNodes;
    }

    /**
     * Walks until the creature is within a distance of a point, in blocks. Returns false while backing off after a
     * failed search.
     */
    boolean follow(Mind mind, Position target, double within) {
        if (aim != null && mind.foundNoWay()) {
            retryTick = mind.in(Math.min(LONGEST_RETRY_SECONDS, 1 << Math.min(++failures, 8)));
        } else if (mind.hasArrived()) {
            failures = 0;
        }
        if (mind.now() < retryTick) {
            return false;
        }
        var feet = mind.feet();
        // The tolerance grows with distance: a far target's exact position does not matter yet, and a long search gets
        // time to finish.
        boolean stale = aim == null || !aim.isWithin(Math.max(STALE_BLOCKS, feet.distance(target) / 3), target);
        if ((stale || !mind.isWalking()) && !feet.isWithin(within, target)) {
            aim = target;
            mind.walk(new Goal(target, within, Urgency.URGENT, leashed, maxNodes));
        }
        return true;
    }

    void forget() {
        aim = null;
        retryTick = 0;
        failures = 0;
    }
}
