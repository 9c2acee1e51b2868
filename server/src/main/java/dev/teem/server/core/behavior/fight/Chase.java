package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import org.jspecify.annotations.Nullable;

/**
 * Walks a fighter toward its target, or as near to it as the terrain and the leash allow, and knows whether the way
 * gets there. It plans again only when the target has moved far enough, and waits after a walk that ended short.
 */
final class Chase {
    /** What the latest plan says about the way to the target. */
    enum Way {
        /** There is no plan, or its search has not ended. */
        UNKNOWN,
        OPEN,
        BLOCKED
    }

    private static final int MAX_NODES = 2500;
    /** A search for a target beyond the leash cannot succeed, and only has to find the way to the leash's edge. */
    private static final int MAX_NODES_BEYOND_LEASH = 200;

    private static final double STALE_BLOCKS = 2;
    /** A target that could not be reached is worth a fresh attempt once it has moved this far. */
    private static final double MOVED_BLOCKS = 1;
    /** A path that ends this much farther from its aim than was asked for only leads to the nearest point. */
    private static final double SHORT_BLOCKS = 0.1;

    private static final int MIN_RETRY_SECONDS = 2;
    /** Failed searches cost the most, so each one in a row doubles the wait, up to this limit. */
    private static final int MAX_RETRY_SECONDS = 8;

    private final boolean leashed;
    private @Nullable PathTarget plan;
    private long plannedTick;
    private Way way = Way.UNKNOWN;
    private boolean underWay;
    private long retryTick;
    private int failures;

    Chase(boolean leashed) {
        this.leashed = leashed;
    }

    long prefetch() {
        return plan == null ? 0 : plan.to().x();
    }

    Way way() {
        return way;
    }

    /** Takes in what has become of the current walk. Call it at the start of each update. */
    void observe(Agent agent) {
        if (plan == null || !underWay) {
            return;
        }
        if (agent.walkFailed()) {
            way = Way.BLOCKED;
            retryTick = agent.tickAfter(Math.min(MAX_RETRY_SECONDS, 1 << Math.min(++failures, 8)));
        } else if (agent.hasArrived()) {
            way = Way.OPEN;
            failures = 0;
        } else if (way != Way.OPEN && agent.self.arrivalTick() > agent.now()) {
            var path = agent.self.path();
            if (path.startTick() >= plannedTick) {
                way = path.end().isWithin(plan.arriveWithin() + SHORT_BLOCKS, plan.to()) ? Way.OPEN : Way.BLOCKED;
            }
        }
        underWay = agent.isWalking();
    }

    /** Returns whether the last walk ended short, and it is too soon to try again. */
    boolean isWaiting(Agent agent, Position target) {
        if (agent.now() >= retryTick || plan == null) {
            return false;
        }
        // A target that has moved may be within reach now, so only the shortest wait applies.
        return plan.to().isWithin(MOVED_BLOCKS, target)
                || !agent.context.clock().hasPassed(plannedTick, MIN_RETRY_SECONDS);
    }

    /** Keeps the creature walking until it is within a distance of the target, in blocks. */
    void follow(Agent agent, Position target, double within) {
        // The tolerance grows with distance: a far target's exact position does not matter yet, and a long search gets
        // time to finish.
        if (!underWay
                || plan == null
                || within < plan.arriveWithin()
                || !plan.to().isWithin(Math.max(STALE_BLOCKS, agent.feet().distance(target) / 3), target)) {
            // A creature that has already got as near as it can stays where it is, unless a way has opened.
            boolean isRetry =
                    way == Way.BLOCKED && !underWay && plan != null && plan.to().isWithin(MOVED_BLOCKS, target);
            plan = new PathTarget(
                    target, within, PathPriority.URGENT, leashed, maxNodes(agent, target, within), !isRetry);
            plannedTick = agent.now();
            way = isRetry ? Way.BLOCKED : Way.UNKNOWN;
            underWay = true;
            retryTick = 0;
            agent.walk(plan);
        }
    }

    private int maxNodes(Agent agent, Position target, double within) {
        var home = agent.self.home();
        // Searches move between whole cells, so they may stop up to a block short of the edge.
        boolean beyondLeash = leashed
                && home != null
                && Position.floorOf(home.cell()).groundDistance(target) > home.leash() + within - 1;
        return beyondLeash ? MAX_NODES_BEYOND_LEASH : MAX_NODES;
    }

    /** Forgets the plan and the failures, because the creature has reached its target or has another. */
    void reset() {
        plan = null;
        way = Way.UNKNOWN;
        underWay = false;
        retryTick = 0;
        failures = 0;
    }
}
