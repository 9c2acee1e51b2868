package dev.teem.server.core.behavior;

import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.Urgency;
import dev.teem.server.core.reservation.ClaimKey;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The behavior of a pet: follows its owner, claims nearby drops and carries them to the owner. A creature with no owner
 * wanders.
 */
final class Fetch implements Behavior {
    private static final String ACTIVITY = "carry";
    private static final int MAX_NODES = 10_000;
    private static final double IGNORE_SECONDS = 30;
    private static final double HEEL_BLOCKS = 3;

    /** A pet is teleported to its owner when the owner is this far beyond the range of its senses. */
    private static final double LOST_BLOCKS = 48;

    private final Wander stray = new Wander();
    private final Pursuit pursuit = new Pursuit(false, MAX_NODES);
    private final Long2LongOpenHashMap ignoredUntil = new Long2LongOpenHashMap(2);
    private @Nullable Entity drop;
    private @Nullable Lease lease;
    private boolean setOut;

    @Override
    public void begin(Mind mind) {
        mind.show(ACTIVITY, false);
    }

    @Override
    public void think(Mind mind) {
        var owner = mind.around.entities().find(mind.self.owner());
        if (owner == null) {
            stop(mind);
            stray.think(mind);
            return;
        }
        mind.wakeIn(0.5);
        if (lease != null && drop != null && lease.keep(mind) && mind.self.cargo() == drop) {
            bring(mind, drop, owner);
        } else if (lease != null
                && drop != null
                && lease.keep(mind)
                && mind.around.drops().liesOnGround(drop)) {
            goFor(mind, drop);
        } else {
            stop(mind);
            if (isLost(mind, owner) || !claimNearest(mind)) {
                follow(mind, owner, HEEL_BLOCKS);
            }
        }
    }

    private boolean claimNearest(Mind mind) {
        var feet = mind.feet();
        ignoredUntil.values().removeIf((long until) -> until <= mind.now());
        var entities = mind.around.entities();
        long examinedBefore = entities.examined();
        drop = null;
        double nearest = Double.POSITIVE_INFINITY;
        for (var found : entities.near(feet, mind.self.archetype().senses(), Kind.DROP)) {
            double distance = found.destination().distanceSquared(feet);
            boolean better = drop == null || distance < nearest || (distance == nearest && found.id() < drop.id());
            if (better && isFree(mind, found)) {
                drop = found;
                nearest = distance;
            }
        }
        mind.countExamined(entities.examined() - examinedBefore);
        if (drop != null) {
            lease = new Lease(mind, ClaimKey.whole(drop.id()), drop.destination());
        }
        return drop != null;
    }

    private boolean isFree(Mind mind, Entity found) {
        return mind.around.drops().liesOnGround(found)
                && !ignoredUntil.containsKey(found.id())
                && Lease.isOpen(mind, ClaimKey.whole(found.id()));
    }

    private void goFor(Mind mind, Entity wanted) {
        var place = wanted.destination();
        var reach = mind.around.reach();
        boolean there = mind.feet().isWithin(mind.besideBy(1), wanted.positionAt(mind.now()));
        if (there && reach.hasClearLine(mind.self, wanted)) {
            mind.halt();
            mind.around.drops().lift(mind.self, wanted);
            mind.show(ACTIVITY, true);
            pursuit.forget();
            mind.wakeAt(mind.now() + 1);
        } else if (setOut && (mind.foundNoWay() || (mind.hasArrived() && wanted.arrivalTick() <= mind.now()))) {
            ignoredUntil.put(wanted.id(), mind.in(IGNORE_SECONDS));
            stop(mind);
        } else if (!setOut || !mind.isWalking()) {
            setOut = true;
            mind.walk(new Goal(place, mind.besideBy(0.5), Urgency.URGENT, false, MAX_NODES));
        }
    }

    private void bring(Mind mind, Entity carried, Entity owner) {
        var reach = mind.around.reach();
        if (!reach.reaches(mind.self, owner) || !reach.hasClearLine(mind.self, owner)) {
            follow(mind, owner, 0.75);
            return;
        }
        if (mind.around.drops().deliver(carried, mind.self, owner.id()) != null) {
            ignoredUntil.put(carried.id(), mind.in(IGNORE_SECONDS));
        }
        stop(mind);
        mind.wakeAt(mind.now() + 1);
    }

    private void follow(Mind mind, Entity owner, double blocks) {
        var target = owner.positionAt(mind.now());
        var beside =
                isLost(mind, owner) ? mind.around.footing().nearestStandable(mind.self.size(), target.cell(), 3) : null;
        if (beside != null && beside.isWithin(LOST_BLOCKS, target)) {
            mind.around.navigator().place(mind.self, beside);
            pursuit.forget();
        } else {
            pursuit.follow(mind, target, mind.besideBy(blocks));
        }
    }

    private static boolean isLost(Mind mind, Entity owner) {
        return !mind.feet().isWithin(mind.self.archetype().senses() + LOST_BLOCKS, owner.positionAt(mind.now()));
    }

    @Override
    public void stop(Mind mind) {
        if (lease == null) {
            return;
        }
        lease.release(mind);
        var left = mind.around.drops().putDown(mind.self);
        if (left != null) {
            mind.around.navigator().settle(left);
        }
        if (setOut && mind.self.isAbroad()) {
            mind.halt();
        }
        mind.show(ACTIVITY, false);
        pursuit.forget();
        lease = null;
        drop = null;
        setOut = false;
    }
}
