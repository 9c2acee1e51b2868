package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.reservation.Action;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Request;

/** One claim of a behavior's, from asking for it to letting it go. */
final class Lease {
    private static final double RENEW_SECONDS = 10;

    /** Looking a key up takes about as long as examining so many entities. */
    private static final int LOOKUP_COST = 4;

    private final ClaimKey key;
    private final Request request;
    private long renewTick;

    /** Asks for a claim, scored by nearness, and wakes the mind for the answer. */
    Lease(Mind mind, ClaimKey key, Position place) {
        this.key = key;
        int score = -Position.units(Math.min(mind.feet().distance(place), Position.WORLD_BLOCKS));
        this.request = mind.around.reservations().post(Action.CLAIM, mind.self.id(), key, score, 0);
        this.renewTick = mind.in(RENEW_SECONDS);
        mind.wakeAt(mind.now() + 1);
    }

    /** Whether it is worth asking for. */
    static boolean isOpen(Mind mind, ClaimKey key) {
        mind.countExamined(LOOKUP_COST);
        var reservations = mind.around.reservations();
        return !reservations.isFull(key) && !reservations.isBackingOff(mind.self.id(), key);
    }

    /** Says whether it is held, and renews it in good time. */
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
