package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.Urgency;

/**
 * A host's order to a creature to walk to a point or follow an entity. The order replaces the creature's own behavior
 * and ignores its leash.
 */
abstract sealed class Steering implements Behavior {
    /** The connection that gave the order. */
    final long session;

    boolean reported;

    Steering(long session) {
        this.session = session;
    }

    void report(Mind mind, boolean reached) {
        if (!reported) {
            reported = true;
            mind.around.hosts().accept(new Arrival(mind.self.id(), reached));
        }
    }

    /** Walks to a point and stays there. */
    static final class ToPoint extends Steering {
        private static final int MAX_NODES = 100_000;

        private final Position point;
        private boolean setOut;

        ToPoint(long session, Position point) {
            super(session);
            this.point = point;
        }

        @Override
        public void think(Mind mind) {
            if (reported) {
                return;
            } else if (setOut && mind.walkEnded) {
                report(mind, mind.hasArrived());
            } else if (!setOut || !mind.isWalking()) {
                setOut = true;
                mind.walk(new Goal(point, 0, Urgency.URGENT, false, MAX_NODES));
            }
        }
    }

    /**
     * Follows an entity for as long as that entity is in the space. If there is no path, it reports that once and keeps
     * trying.
     */
    static final class After extends Steering {
        private static final int MAX_NODES = 20_000;

        private final Pursuit pursuit = new Pursuit(false, MAX_NODES);
        private final long leader;
        private boolean toldOfNoWay;

        After(long session, long leader) {
            super(session);
            this.leader = leader;
        }

        @Override
        public void think(Mind mind) {
            var entity = mind.around.entities().find(leader);
            if (entity == null) {
                report(mind, false);
                return;
            }
            if (!pursuit.follow(mind, entity.positionAt(mind.now()), mind.besideBy(1.5)) && !toldOfNoWay) {
                toldOfNoWay = true;
                mind.around.hosts().accept(new Arrival(mind.self.id(), false));
            }
            mind.wakeIn(0.5);
        }
    }
}
