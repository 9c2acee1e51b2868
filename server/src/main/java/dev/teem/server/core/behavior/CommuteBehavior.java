package dev.teem.server.core.behavior;

import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.reservation.ClaimKey;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The behavior of a building's resident: wanders by day, returns home for a while, and takes a hospital bed when hurt.
 * A creature with no home building wanders.
 */
final class CommuteBehavior implements Behavior {
    private static final int MAX_NODES = 20_000;
    private static final int WALKS_BEFORE_GOING_HOME = 2;
    private static final double RETRY_SECONDS = 10;

    private final WanderBehavior wander = new WanderBehavior();

    /** The building that the creature is walking to. */
    private @Nullable Building destination;

    private @Nullable Building hospital;
    private @Nullable ClaimHandle bed;
    private long homeRetryTick;
    private long hospitalRetryTick;

    @Override
    public void think(Agent agent) {
        var buildings = agent.context.buildings();
        if (hospital != null && bed != null && bed.renewIfHeld(agent) && buildings.find(hospital.name()) == hospital) {
            if (!enter(
                    agent,
                    hospital,
                    new AdmitOptions(true, hospital.definition().stayTicks(), 0, false))) {
                hospitalRetryTick = agent.tickAfter(RETRY_SECONDS);
                stop(agent);
                agent.wakeIn(1);
            }
            return;
        }
        stop(agent);
        if (agent.self.health() < agent.self.stats().maxHealth() && claimBed(agent)) {
            return;
        }
        var home = buildings.find(buildings.residenceOf(agent.self));
        if (home == null || !wantsHome(agent)) {
            wander.think(agent);
        } else if (!enter(
                agent,
                home,
                new AdmitOptions(
                        false, buildings.timerUntilDay(home.definition().stayTicks()), 0, false))) {
            homeRetryTick = agent.tickAfter(RETRY_SECONDS);
            wander.think(agent);
        }
        if (home != null && !agent.isWalking()) {
            agent.wakeIn(RETRY_SECONDS);
        }
    }

    private boolean wantsHome(Agent agent) {
        boolean done = wander.walkAttempts() >= WALKS_BEFORE_GOING_HOME
                || agent.self.archetype().roam() == 0;
        return agent.now() >= homeRetryTick
                && (destination != null || agent.context.clock().isNight() || (done && !agent.isWalking()));
    }

    /** Requests a claim on a free bed in the nearest hospital that has one. Returns whether a request was made. */
    private boolean claimBed(Agent agent) {
        var feet = agent.feet();
        if (agent.now() < hospitalRetryTick
                || agent.context.buildings().hospitals().isEmpty()) {
            return false;
        }
        var nearestFirst = agent.context.buildings().hospitals().stream()
                .sorted(Comparator.comparingDouble(building -> building.door().distanceSquared(feet)))
                .toList();
        agent.countExamined(nearestFirst.size());
        for (var candidate : nearestFirst) {
            for (int slot = candidate.nextEmptyBed(0);
                    slot < candidate.definition().beds();
                    slot = candidate.nextEmptyBed(slot + 1)) {
                var key = ClaimKey.bed(candidate.name(), slot);
                if (ClaimHandle.isAvailable(agent, key)) {
                    hospital = candidate;
                    bed = new ClaimHandle(agent, key, candidate.door());
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Walks to a building's door and enters. Returns false if there is no path, or the building refuses the creature.
     */
    private boolean enter(Agent agent, Building building, AdmitOptions options) {
        boolean underWay = destination == building;
        destination = null;
        if (agent.feet().isWithin(agent.distanceForGap(1), building.door())) {
            return agent.context.occupancy().admit(agent.self, building, options) == null;
        } else if (underWay && (agent.walkFailed() || agent.hasArrived())) {
            return false;
        }
        if (!underWay || !agent.isWalking()) {
            agent.walk(new PathTarget(
                    building.door(), agent.distanceForGap(0.5), PathPriority.LEISURELY, false, MAX_NODES));
        }
        destination = building;
        return true;
    }

    @Override
    public void stop(Agent agent) {
        if (bed != null) {
            bed.release(agent);
            bed = null;
            hospital = null;
            destination = null;
        }
    }
}
