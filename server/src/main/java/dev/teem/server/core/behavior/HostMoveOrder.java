package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.HostOrder;
import dev.teem.server.core.behavior.agent.MoveOrderEnded;
import dev.teem.server.core.behavior.agent.Pursuit;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * A host's order to a creature to walk to a point or follow an entity. The order replaces the creature's own behavior
 * and ignores its leash.
 */
abstract sealed class HostMoveOrder extends HostOrder {
    HostMoveOrder(long session) {
        super(session);
    }

    /** Returns true, because the creature waits for the host's next order even when this one is fulfilled. */
    @Override
    public boolean canRun(Agent agent) {
        return true;
    }

    /** Walks to a point and stays there. */
    static final class ToPoint extends HostMoveOrder {
        private static final int MAX_NODES = 100_000;

        private final Position point;
        private boolean walkStarted;

        ToPoint(long session, Position point) {
            super(session);
            this.point = point;
        }

        @Override
        public void run(Agent agent) {
            if (isReported()) {
                return;
            } else if (walkStarted && (agent.hasArrived() || agent.walkFailed())) {
                report(agent, agent.hasArrived());
            } else if (!walkStarted || !agent.isWalking()) {
                walkStarted = true;
                agent.walk(new PathTarget(point, 0, PathPriority.URGENT, false, MAX_NODES));
            }
        }

        @Override
        public String describe(Agent agent) {
            return (isReported() ? "waiting after a walk to " : "walking to ") + point.cell();
        }
    }

    /**
     * Follows an entity for as long as that entity is in the space. If there is no path, it reports that once and keeps
     * trying.
     */
    static final class Follow extends HostMoveOrder {
        private static final int MAX_NODES = 20_000;

        private final Pursuit pursuit = new Pursuit(false, MAX_NODES);
        private final long leader;
        private boolean reportedUnreachable;

        Follow(long session, long leader) {
            super(session);
            this.leader = leader;
        }

        @Override
        public void run(Agent agent) {
            var entity = agent.context.entities().find(leader);
            if (entity == null) {
                report(agent, false);
                return;
            }
            if (!pursuit.follow(agent, entity.positionAt(agent.now()), agent.distanceForGap(1.5))
                    && !reportedUnreachable) {
                reportedUnreachable = true;
                agent.context.hostEvents().accept(new MoveOrderEnded(agent.self.id(), false));
            }
            agent.wakeIn(0.5);
        }

        @Override
        public long targetId() {
            return leader;
        }

        @Override
        public String describe(Agent agent) {
            return "following entity " + leader;
        }
    }
}
