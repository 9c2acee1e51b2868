package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.ClaimRequest;

/**
 * A goal's handle on one claim, such as a drop or a bed. It requests the claim, renews it while it is in use, and
 * releases it.
 */
public final class ClaimHandle {
    private static final double RENEW_SECONDS = 10;

    /** The cost of looking up a claim key, counted in entities examined. */
    private static final int LOOKUP_COST = 4;

    private final ClaimKey key;
    private final ClaimRequest request;
    private long renewTick;

    /**
     * Requests a claim, with a higher score the nearer the creature is, and wakes the agent on the next tick to read
     * the result.
     */
    public ClaimHandle(Agent agent, ClaimKey key, Position place) {
        this.key = key;
        int score = -Position.units(Math.min(agent.feet().distance(place), Position.WORLD_BLOCKS));
        this.request = agent.context.reservations().post(ClaimAction.CLAIM, agent.self.id(), key, score, 0);
        this.renewTick = agent.tickAfter(RENEW_SECONDS);
        agent.wakeAt(agent.now() + 1);
    }

    /** Returns whether a claim is worth requesting: the key has room, and this creature is not backing off from it. */
    public static boolean isAvailable(Agent agent, ClaimKey key) {
        agent.countExamined(LOOKUP_COST);
        var reservations = agent.context.reservations();
        return !reservations.isFull(key) && !reservations.isBackingOff(agent.self.id(), key);
    }

    /** Returns whether the claim is held, and renews it well before it expires. */
    public boolean renewIfHeld(Agent agent) {
        var reservations = agent.context.reservations();
        if (!request.isComplete() || !reservations.holds(agent.self.id(), key)) {
            return false;
        }
        if (agent.now() >= renewTick) {
            reservations.post(ClaimAction.RENEW, agent.self.id(), key, 0, 0);
            renewTick = agent.tickAfter(RENEW_SECONDS);
        }
        agent.wakeAt(renewTick);
        return true;
    }

    public void release(Agent agent) {
        if (agent.self.isAlive() && agent.context.reservations().holds(agent.self.id(), key)) {
            agent.context.reservations().post(ClaimAction.RELEASE, agent.self.id(), key, 0, 0);
        }
    }
}
