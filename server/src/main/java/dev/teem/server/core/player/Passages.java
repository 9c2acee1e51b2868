package dev.teem.server.core.player;

import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves players who travel to another space or revive after death. The player stays where they are until the
 * destination space and its terrain have loaded.
 */
public final class Passages {
    private static final int DEAD_SECONDS = 2;

    /** Arrivals in one tick may cost this much. Each costs {@link #ARRIVAL_COST}, and one more for each pet. */
    private static final int WORK_PER_TICK = 4096;

    private static final int ARRIVAL_COST = 32;

    private final Commons commons;
    private final Clock clock;
    private final Spaces spaces;
    private final Roster roster;
    private final Landings landings;
    private final Bodies bodies;
    private final List<Passage> underWay = new ArrayList<>();
    private final Budget budget = new Budget(WORK_PER_TICK);

    Passages(Commons commons, Spaces spaces, Roster roster, Landings landings, Bodies bodies) {
        this.commons = commons;
        this.clock = commons.clock();
        this.spaces = spaces;
        this.roster = roster;
        this.landings = landings;
        this.bodies = bodies;
    }

    public Passage travel(Visit visit, String destination) {
        var passage = new Passage(visit, destination, clock.now());
        if (!visit.body.isAlive()) {
            passage.end(Refusal.refused("The dead cannot travel."));
        } else if (visit.passage != null) {
            passage.end(Refusal.refused("The player is already on their way somewhere."));
        } else {
            begin(passage);
        }
        return passage;
    }

    void noteDeath(Visit visit) {
        if (visit.passage != null) {
            visit.passage.end(Refusal.refused("The dead cannot travel."));
        }
        begin(new Passage(visit, null, clock.now() + clock.seconds(DEAD_SECONDS)));
    }

    private void begin(Passage passage) {
        passage.visit.passage = passage;
        underWay.add(passage);
    }

    /** Moves the players whose destination is ready, oldest request first, as far as the budget goes. */
    void advance() {
        budget.refill(WORK_PER_TICK);
        for (var passage : underWay) {
            if (!budget.hasLeft()) {
                break;
            }
            if (passage.over || clock.now() < passage.startTick) {
                continue;
            }
            if (passage.visit.isOver()) {
                passage.end(Refusal.refused("The player has left."));
            } else if (passage.destination == null) {
                revive(passage);
            } else {
                journey(passage, passage.destination);
            }
        }
        underWay.removeIf(Passage::isOver);
    }

    /**
     * Revives a player at their start once it is ready. If the start has no place to stand, or does not load in time,
     * the player revives where they died.
     */
    private void revive(Passage passage) {
        var visit = passage.visit;
        var landing = landings.startOf(visit.player());
        if (landing instanceof Landing.Waiting && !clock.hasPassed(passage.startTick, Landings.PATIENCE_SECONDS)) {
            return;
        }
        var ready = landing instanceof Landing.Ready found ? found : new Landing.Ready(visit.space, visit.feet());
        visit.space.parts().vitals().quicken(visit.body);
        visit.body.setLastCombatTick(Clock.LONG_AGO);
        arrive(passage, ready, Warp.Cause.REVIVED);
    }

    private void arrive(Passage passage, Landing.Ready landing, Warp.Cause cause) {
        budget.spend(ARRIVAL_COST + passage.visit.pets().size());
        bodies.warp(passage.visit, landing.space(), landing.feet(), cause);
        passage.end(null);
    }

    private void journey(Passage passage, String destination) {
        var player = passage.visit.player();
        var landing = landingOf(passage.visit, destination);
        if (landing instanceof Landing.Refused refused) {
            passage.end(refused.why());
        } else if (landing instanceof Landing.Ready ready) {
            if (ready.space() != passage.visit.space && player.protectedUntilTick > clock.now()) {
                player.protectedUntilTick = clock.now();
            }
            arrive(passage, ready, Warp.Cause.TRAVELED);
        } else if (clock.hasPassed(passage.startTick, Landings.PATIENCE_SECONDS)) {
            passage.end(Landings.tooSlow());
        }
    }

    private Landing landingOf(Visit visit, String destination) {
        var unsaved = commons.journal().refusalToSave();
        if (unsaved != null) {
            return new Landing.Refused(unsaved);
        } else if (Combat.isInCombat(visit.body, clock)) {
            return refused("Nobody travels within " + Combat.LASTS_SECONDS + " s of combat.");
        } else if (mustWaitForMemory(visit, destination) || !spaces.need(destination)) {
            return Landing.WAITING;
        }
        var space = spaces.find(destination);
        if (space == null) {
            return new Landing.Refused(spaces.notFound(destination));
        }
        long ownerId = space.made() == null ? 0 : space.made().owner();
        if (ownerId == 0) {
            return space.definition().isPublic() ? landings.startOf(space) : refused(destination + " is not public.");
        } else if (!roster.need(ownerId)) {
            return Landing.WAITING;
        }
        var owner = roster.find(ownerId);
        boolean closed = owner != null && owner != visit.player() && owner.protectedUntilTick > clock.now();
        return closed ? refused(destination + " is under starter protection.") : landings.startOf(space);
    }

    /** Touring other players' homeworlds waits while too many idle ones are in memory. Going home never does. */
    private boolean mustWaitForMemory(Visit visit, String destination) {
        return spaces.hasTooManyIdleHomeworlds(roster.online().size())
                && spaces.find(destination) == null
                && SpaceDefinition.isOfHomeworld(destination)
                && !destination.equals(
                        SpaceDefinition.nameOfHomeworld(visit.player().id()));
    }

    private static Landing refused(String why) {
        return new Landing.Refused(Refusal.refused(why));
    }
}
