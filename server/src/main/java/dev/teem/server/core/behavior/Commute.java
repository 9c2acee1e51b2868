package dev.teem.server.core.behavior;

import dev.teem.server.core.building.Building;
import dev.teem.server.core.building.Terms;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.Urgency;
import dev.teem.server.core.reservation.ClaimKey;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The behavior of a building's resident: wanders by day, returns home for a while, and takes a hospital bed when hurt.
 * A creature with no home building wanders.
 */
final class Commute implements Behavior {
    private static final int MAX_NODES = 20_000;
    private static final int WALKS_IN_AN_OUTING = 2;
    private static final double RETRY_SECONDS = 10;

    private final Wander wander = new Wander();

    /** The building that the creature is walking to. */
    private @Nullable Building bound;

    private @Nullable Building hospital;
    private @Nullable Lease bed;
    private long homeRetryTick;
    private long hospitalRetryTick;

    @Override
    public void think(Mind mind) {
        var buildings = mind.around.buildings();
        if (hospital != null && bed != null && bed.keep(mind) && buildings.find(hospital.name()) == hospital) {
            if (!enter(mind, hospital, new Terms(true, hospital.definition().stayTicks(), 0, false))) {
                hospitalRetryTick = mind.in(RETRY_SECONDS);
                stop(mind);
                mind.wakeIn(1);
            }
            return;
        }
        stop(mind);
        if (mind.self.health() < mind.self.stats().maxHealth() && claimBed(mind)) {
            return;
        }
        var home = buildings.find(buildings.residenceOf(mind.self));
        if (home == null || !wantsHome(mind)) {
            wander.think(mind);
        } else if (!enter(
                mind,
                home,
                new Terms(false, buildings.timerUntilDay(home.definition().stayTicks()), 0, false))) {
            homeRetryTick = mind.in(RETRY_SECONDS);
            wander.think(mind);
        }
        if (home != null && !mind.isWalking()) {
            mind.wakeIn(RETRY_SECONDS);
        }
    }

    private boolean wantsHome(Mind mind) {
        boolean done =
                wander.outings() >= WALKS_IN_AN_OUTING || mind.self.archetype().roam() == 0;
        return mind.now() >= homeRetryTick
                && (bound != null || mind.around.clock().isNight() || (done && !mind.isWalking()));
    }

    /** Requests a claim on a free bed in the nearest hospital that has one. Returns whether a request was made. */
    private boolean claimBed(Mind mind) {
        var feet = mind.feet();
        if (mind.now() < hospitalRetryTick
                || mind.around.buildings().hospitals().isEmpty()) {
            return false;
        }
        var nearestFirst = mind.around.buildings().hospitals().stream()
                .sorted(Comparator.comparingDouble(building -> building.door().distanceSquared(feet)))
                .toList();
        mind.countExamined(nearestFirst.size());
        for (var candidate : nearestFirst) {
            for (int slot = candidate.nextEmptyBed(0);
                    slot < candidate.definition().beds();
                    slot = candidate.nextEmptyBed(slot + 1)) {
                var key = ClaimKey.bed(candidate.name(), slot);
                if (Lease.isOpen(mind, key)) {
                    hospital = candidate;
                    bed = new Lease(mind, key, candidate.door());
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Walks to a building's door and enters. Returns false if there is no path, or the building refuses the creature.
     */
    private boolean enter(Mind mind, Building building, Terms terms) {
        boolean underWay = bound == building;
        bound = null;
        if (mind.feet().isWithin(mind.besideBy(1), building.door())) {
            return mind.around.lodgings().admit(mind.self, building, terms) == null;
        } else if (underWay && (mind.foundNoWay() || mind.hasArrived())) {
            return false;
        }
        if (!underWay || !mind.isWalking()) {
            mind.walk(new Goal(building.door(), mind.besideBy(0.5), Urgency.LEISURELY, false, MAX_NODES));
        }
        bound = building;
        return true;
    }

    @Override
    public void stop(Mind mind) {
        if (bed != null) {
            bed.release(mind);
            bed = null;
            hospital = null;
            bound = null;
        }
    }
}
