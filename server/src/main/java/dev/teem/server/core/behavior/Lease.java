package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.reservation.Action;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Request;

/**
 * A behavior's handle on one claim, such as a drop or a bed. It requests the claim, renews it while it is in use, and
 * releases it.
 */
final class Lease {
    private static final double RENEW_SECONDS = 10;

    /** The cost of looking up a claim key, counted in entities examined. */
    private static final int LOOKUP_COST = 4;

    private final ClaimKey key;
    private final Request request;
    private long renewTick;

    /**
     * Requests a claim, with a higher score the nearer the creature is, and wakes the agent on the next tick to read
     * the result.
     */
    Lease(Mind mind, ClaimKey key, Position place) {
        this.key = key;
        int score = -Position.units(Math.min(mind.feet().distance(place), Position.WORLD_BLOCKS));
        this.request = mind.around.reservations().post(Action.CLAIM, mind.self.id(), key, score, 0);
        this.renewTick = mind.in(RENEW_SECONDS);
        mind.wakeAt(mind.now() + 1);
    }

    /** Returns whether a claim is worth requesting: the key has room, and this creature is not backing off from it. */
    static boolean isOpen(Mind mind, ClaimKey key) {
        mind.countExamined(LOOKUP_COST);
        var reservations = mind.around.reservations();
        return !reservations.isFull(key) && !reservations.isBackingOff(mind.self.id(), key);
    }

    /** Returns whether the claim is held, and renews it well before it expires. */
    boolean keep(Mind mind) {
        var reservations = mind.around.reservations();
        if (!request.isSettled() || !reservations.holds(mind.self.id(), key)) {
            return false;
        }
        if (mind.now() >= renewTick) {
            reservations.post(Action.RENEW, mind.self.id(), key, 0, 0);
            renewTick = mind.in(RENEW_SECONDS);
        }
        mind.wakeAt(renewTick);
        return true;
    }

    void release(Mind mind) {
        if (mind.self.isAlive() && mind.around.reservations().holds(mind.self.id(), key)) {
            mind.around.reservations().post(Action.RELEASE, mind.self.id(), key, 0, 0);
        }
    }
}
