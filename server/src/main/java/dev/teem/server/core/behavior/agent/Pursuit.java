package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a creature walking after a moving target. It plans a new path only when the target has moved far enough, and
 * backs off after failed searches.
 */
public final class Pursuit {
    private static final double STALE_BLOCKS = 2;

    /**
     * Failed searches are the most expensive, so each consecutive failure doubles the wait, from 2 s up to this limit.
     */
    private static final int MAX_RETRY_SECONDS = 8;

    private final boolean leashed;
    private final int maxNodes;
    private @Nullable Position lastTarget;
    private long retryTick;
    private int failures;

    public Pursuit(boolean leashed, int maxNodes) {
        this.leashed = leashed;
        this.maxNodes = maxNodes;
    }

    /**
     * Walks until the creature is within a distance of a point, in blocks. Returns false while backing off after a
     * failed search.
     */
    public boolean follow(Agent agent, Position target, double within) {
        if (lastTarget != null && agent.walkFailed()) {
            retryTick = agent.tickAfter(Math.min(MAX_RETRY_SECONDS, 1 << Math.min(++failures, 8)));
        } else if (agent.hasArrived()) {
            failures = 0;
        }
        if (agent.now() < retryTick) {
            return false;
        }
        var feet = agent.feet();
        // The tolerance grows with distance: a far target's exact position does not matter yet, and a long search gets
        // time to finish.
        boolean stale =
                lastTarget == null || !lastTarget.isWithin(Math.max(STALE_BLOCKS, feet.distance(target) / 3), target);
        if ((stale || !agent.isWalking()) && !feet.isWithin(within, target)) {
            lastTarget = target;
            agent.walk(new PathTarget(target, within, PathPriority.URGENT, leashed, maxNodes));
        }
        return true;
    }

    public void reset() {
        lastTarget = null;
        retryTick = 0;
        failures = 0;
    }
}
