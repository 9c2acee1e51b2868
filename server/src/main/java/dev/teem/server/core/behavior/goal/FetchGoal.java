package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.ClaimHandle;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.reservation.ClaimKey;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/** The {@code fetch} goal: claims nearby drops and carries them to the creature's owner. It has something to do whenever the owner is in the space, since it also keeps the pet near its owner between drops. */
final class FetchGoal implements Goal {
    static final GoalType TYPE = GoalType.of("fetch", "Stays near its owner, and carries nearby drops to them.");

    private static final String ACTIVITY = "carry";
    private static final int MAX_NODES = 10_000;
    private static final double IGNORE_SECONDS = 30;
    private static final double FOLLOW_BLOCKS = 3;

    private final OwnerPursuit pursuit = new OwnerPursuit();
    private final Long2LongOpenHashMap ignoredUntil = new Long2LongOpenHashMap(2);
    private @Nullable Entity drop;
    private @Nullable ClaimHandle claim;
    private boolean walkStarted;

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public boolean canRun(Agent agent) {
        return agent.context.entities().find(agent.self.owner()) != null;
    }

    @Override
    public void run(Agent agent) {
        var owner = requireNonNull(agent.context.entities().find(agent.self.owner()));
        agent.wakeIn(0.5);
        if (claim != null && drop != null && claim.renewIfHeld(agent) && agent.self.cargo() == drop) {
            deliver(agent, drop, owner);
        } else if (claim != null
                && drop != null
                && claim.renewIfHeld(agent)
                && agent.context.drops().liesOnGround(drop)) {
            pickUp(agent, drop);
        } else {
            abandonDrop(agent);
            if (OwnerPursuit.isLost(agent, owner) || !claimNearest(agent)) {
                pursuit.follow(agent, owner, agent.distanceForGap(FOLLOW_BLOCKS));
            }
        }
    }

    private boolean claimNearest(Agent agent) {
        var feet = agent.feet();
        ignoredUntil.values().removeIf((long until) -> until <= agent.now());
        var entities = agent.context.entities();
        long examinedBefore = entities.examined();
        drop = null;
        double nearest = Double.POSITIVE_INFINITY;
        for (var found : entities.near(feet, agent.self.archetype().senses(), EntityKind.DROP)) {
            double distance = found.destination().distanceSquared(feet);
            boolean better = drop == null || distance < nearest || (distance == nearest && found.id() < drop.id());
            if (better && isFree(agent, found)) {
                drop = found;
                nearest = distance;
            }
        }
        agent.countExamined(entities.examined() - examinedBefore);
        if (drop != null) {
            claim = new ClaimHandle(agent, ClaimKey.whole(drop.id()), drop.destination());
        }
        return drop != null;
    }

    private boolean isFree(Agent agent, Entity found) {
        return agent.context.drops().liesOnGround(found)
                && agent.context.drops().mayTake(found, agent.self)
                && !ignoredUntil.containsKey(found.id())
                && ClaimHandle.isAvailable(agent, ClaimKey.whole(found.id()));
    }

    private void pickUp(Agent agent, Entity wanted) {
        var place = wanted.destination();
        var reach = agent.context.reach();
        boolean there = agent.feet().isWithin(agent.distanceForGap(1), wanted.positionAt(agent.now()));
        if (there && reach.hasClearLine(agent.self, wanted)) {
            agent.halt();
            agent.context.drops().pickUp(agent.self, wanted);
            agent.setActivity(ACTIVITY, true);
            pursuit.reset();
            agent.wakeAt(agent.now() + 1);
        } else if (walkStarted && (agent.walkFailed() || (agent.hasArrived() && wanted.arrivalTick() <= agent.now()))) {
            ignoredUntil.put(wanted.id(), agent.tickAfter(IGNORE_SECONDS));
            abandonDrop(agent);
        } else if (!walkStarted || !agent.isWalking()) {
            walkStarted = true;
            agent.walk(new PathTarget(place, agent.distanceForGap(0.5), PathPriority.URGENT, false, MAX_NODES));
        }
    }

    private void deliver(Agent agent, Entity carried, Entity owner) {
        var reach = agent.context.reach();
        if (!reach.reaches(agent.self, owner) || !reach.hasClearLine(agent.self, owner)) {
            pursuit.follow(agent, owner, agent.distanceForGap(0.75));
            return;
        }
        if (agent.context.drops().deliver(carried, agent.self, owner.id()) != null) {
            ignoredUntil.put(carried.id(), agent.tickAfter(IGNORE_SECONDS));
        }
        abandonDrop(agent);
        agent.wakeAt(agent.now() + 1);
    }

    @Override
    public void stop(Agent agent) {
        abandonDrop(agent);
        pursuit.reset();
    }

    private void abandonDrop(Agent agent) {
        if (claim == null) {
            return;
        }
        claim.release(agent);
        var left = agent.context.drops().putDown(agent.self);
        if (left != null) {
            agent.context.navigator().snapToGround(left);
        }
        if (walkStarted && agent.self.isInWorld()) {
            agent.halt();
        }
        agent.setActivity(ACTIVITY, false);
        pursuit.reset();
        claim = null;
        drop = null;
        walkStarted = false;
    }

    @Override
    public long targetId() {
        return drop == null ? 0 : drop.id();
    }

    @Override
    public String describe(Agent agent) {
        return drop == null
                ? "staying near its owner, player " + agent.self.owner()
                : (agent.self.cargo() == drop ? "delivering " : "going for ") + drop;
    }

    @Override
    public String whyNotRunning(Agent agent) {
        return agent.self.owner() == 0 ? "it has no owner" : "its owner is not in this space";
    }
}
