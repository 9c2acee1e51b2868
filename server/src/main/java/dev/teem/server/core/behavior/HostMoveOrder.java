package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * A host's order to a creature to walk to a point or follow an entity. The order replaces the creature's own behavior
 * and ignores its leash.
 */
abstract sealed class HostMoveOrder implements Behavior {
    /** The connection that gave the order. */
    final long session;

    boolean reported;

    HostMoveOrder(long session) {
        this.session = session;
    }

    void report(Agent agent, boolean reached) {
        if (!reported) {
            reported = true;
            agent.context.hostEvents().accept(new MoveOrderEnded(agent.self.id(), reached));
        }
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
        public void think(Agent agent) {
            if (reported) {
                return;
            } else if (walkStarted && agent.walkEnded) {
                report(agent, agent.hasArrived());
            } else if (!walkStarted || !agent.isWalking()) {
                walkStarted = true;
                agent.walk(new PathTarget(point, 0, PathPriority.URGENT, false, MAX_NODES));
            }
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
        public void think(Agent agent) {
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
    }
}
