package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.Urgency;
import org.jspecify.annotations.Nullable;

/** Keeps a creature walking after something that moves, with a new search only when that is worth it. */
final class Pursuit {
    private static final double STALE_BLOCKS = 2;

    /** A search that fails is the dearest kind, so each failure in a row doubles the wait, from 2 s. */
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

    /** Heads for within so many blocks of a point. Says false while no way there is known. */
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
        // Far from its target a creature need not care where exactly that is, and a long search gets to finish.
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
