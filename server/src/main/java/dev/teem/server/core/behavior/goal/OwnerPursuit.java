package dev.teem.server.core.behavior.goal;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Pursuit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.navigation.Navigator;

/** Keeps a pet walking after its owner, and puts it beside them when it is far behind or has no way to them. */
final class OwnerPursuit {
    private static final int MAX_NODES = 10_000;

    /** A pet is lost when its owner is this far beyond the range of its senses. */
    private static final double LOST_BLOCKS = 48;

    private static final double NO_WAY_SECONDS = 5;
    private static final int PLACE_RADIUS_BLOCKS = 3;
    private static final long NOT_STARTED = -1;

    private final Pursuit pursuit = new Pursuit(false, MAX_NODES);

    /** The last tick on which the pet was near its owner or on a path to them, or else when it set out. */
    private long lastWayTick = NOT_STARTED;

    /** Whether a search has failed since {@link #lastWayTick}. A search that is only slow does not move the pet. */
    private boolean searchFailed;

    static boolean isLost(Agent agent, Entity owner) {
        return !agent.feet().isWithin(agent.self.archetype().senses() + LOST_BLOCKS, owner.positionAt(agent.now()));
    }

    /** Walks until the pet is within a distance of its owner, in blocks. Call this about twice a second. */
    void follow(Agent agent, Entity owner, double within) {
        var target = owner.positionAt(agent.now());
        boolean hasWay = agent.feet().isWithin(within, target) || agent.self.arrivalTick() > agent.now();
        if (hasWay || lastWayTick == NOT_STARTED) {
            lastWayTick = agent.now();
            searchFailed = false;
        }
        if (isLost(agent, owner) || hasHadNoWay(agent)) {
            lastWayTick = agent.now();
            if (putBeside(agent, target)) {
                reset();
                return;
            }
        }
        searchFailed |= !pursuit.follow(agent, target, within);
    }

    private boolean hasHadNoWay(Agent agent) {
        return searchFailed
                && agent.self.stats().speed() > 0
                && agent.context.clock().hasPassed(lastWayTick, NO_WAY_SECONDS);
    }

    private static boolean putBeside(Agent agent, Position owner) {
        var place =
                agent.context.collision().nearestPlace(Navigator.bodyOf(agent.self), owner.cell(), PLACE_RADIUS_BLOCKS);
        if (place == null || !place.isWithin(LOST_BLOCKS, owner) || place.equals(agent.feet())) {
            return false;
        }
        agent.context.navigator().teleport(agent.self, place);
        return true;
    }

    void reset() {
        pursuit.reset();
        lastWayTick = NOT_STARTED;
        searchFailed = false;
    }
}
