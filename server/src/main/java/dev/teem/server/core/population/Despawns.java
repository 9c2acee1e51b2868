package dev.teem.server.core.population;

import dev.teem.content.Category;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Interest;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Removes ambient and encounter creatures that are in an unsubscribed region, far from every player, idle for too long,
 * or over a cap. Each creature is checked once a second, on a tick derived from its id. A creature that a player can
 * see is not removed.
 */
public final class Despawns {
    /**
     * Wandering creatures stay this far inside the {@code far} distance, so that they do not walk out of range and
     * despawn.
     */
    private static final double FAR_MARGIN_BLOCKS = 8;

    private final Habitat habitat;
    private final Clock clock;
    private final Interest interest;
    private final Census census;
    private final Shares shares;
    private final Witnesses witnesses;
    private final TickQueue<Origin> checks = new TickQueue<>(Despawns::glance);

    /**
     * Creatures that are due to despawn but found the sight-ray budget spent. They are checked first on the next tick.
     */
    private final ArrayDeque<Origin> waiting = new ArrayDeque<>(1);

    /**
     * How many creatures have despawned on this tick. They count against the entity limit until they are removed at the
     * end of the tick.
     */
    private int leaving;

    Despawns(Habitat habitat, Census census, Shares shares, Witnesses witnesses) {
        this.habitat = habitat;
        this.clock = habitat.clock();
        this.interest = habitat.interest();
        this.census = census;
        this.shares = shares;
        this.witnesses = witnesses;
    }

    void watch(Origin origin) {
        if (origin.ticket.tenure.isBanded()) {
            checks.add(clock.nextBeat(clock.tickRate(), origin.creature.id()), origin);
        }
    }

    public void checkDue() {
        leaving = 0;
        while (!waiting.isEmpty() && mayCastRays()) {
            check(waiting.remove());
        }
        for (Origin origin; (origin = checks.poll(clock.now())) != null; ) {
            check(origin);
        }
    }

    private static long glance(Origin origin) {
        var share = origin.ticket.share;
        var player = share == null ? null : share.subscriber;
        return origin.creature.glance() + (player == null ? 0 : player.feet().x());
    }

    private void check(Origin origin) {
        if (origin.ended) {
            return;
        }
        var creature = origin.creature;
        // Skip a creature that changed region on this tick: it may still be on the screen of a client whose scope it
        // has just left.
        boolean settled = creature.isAbroad() && habitat.entities().lastPublishedRegion(creature) == creature.region();
        // A creature inside a container is in no region. Remove it when the space is deserted, or it would keep the
        // space awake forever.
        var band = settled ? bandOf(origin) : creature.isInside() && interest.isIdle() ? Band.UNLOADED : null;
        if (band == Band.UNLOADED) {
            destroy(origin, band);
        } else if (band != null && !mayCastRays()) {
            waiting.add(origin);
        } else if (band != null && !isSeen(origin)) {
            destroy(origin, band);
        } else {
            origin.doomed = false;
            watch(origin);
        }
    }

    /** Returns the reason to despawn a creature, or null if it stays. */
    private @Nullable Band bandOf(Origin origin) {
        var creature = origin.creature;
        if (!interest.wasSubscribedLately(creature.region())) {
            return Band.UNLOADED;
        }
        var category = categoryOf(origin);
        var feet = creature.positionAt(clock.now());
        if (category == null) {
            return Band.EXCESS;
        }
        var bands = category.despawn();
        boolean ownPlayerInRange = rehome(origin, feet, category);
        origin.mayBeExcess = origin.mayBeExcess && census.isExcess(origin.ticket, category);
        if (origin.mayBeExcess
                || habitat.limit().taken() - leaving > habitat.limit().limit()) {
            return Band.EXCESS;
        } else if ((ownPlayerInRange && bands.chance() == 0) // No despawn band applies, so skip the distance tests.
                || interest.anyWithin(feet, bands.near())
                || isBusy(creature)) {
            origin.idleSinceTick = clock.now();
            return null;
        } else if (!ownPlayerInRange && !interest.anyWithin(feet, bands.far())) {
            return Band.FAR;
        } else if (!origin.doomed && clock.now() - origin.idleSinceTick >= bands.idleTicks()) {
            origin.doomed = new Dice(habitat.seed(), "idle", creature.id(), clock.now()).chance(bands.chance());
        }
        return origin.doomed ? Band.IDLE : null;
    }

    /** Returns the creature's category, or null if a content reload has removed the category or the archetype. */
    private @Nullable Category categoryOf(Origin origin) {
        if (origin.checkedRevision != habitat.rulebook().revision()) {
            var content = habitat.rulebook().content();
            origin.mayBeExcess = true;
            origin.checkedRevision = habitat.rulebook().revision();
            boolean known = content.archetypes().containsKey(origin.creature.type());
            origin.currentCategory = known ? content.categories().get(origin.ticket.category) : null;
        }
        return origin.currentCategory;
    }

    /**
     * Keeps an ambient creature counted against a player within {@code far}. If its player is out of range, it moves to
     * the nearest player who has room, or to none. Returns whether it now counts against a player.
     */
    private boolean rehome(Origin origin, Position feet, Category category) {
        var ticket = origin.ticket;
        if (ticket.tenure != Tenure.AMBIENT) {
            return false;
        }
        var player = ticket.share == null ? null : ticket.share.subscriber;
        if (player == null || !player.feet().isWithin(category.despawn().far(), feet)) {
            census.moveTo(
                    ticket, shares.nearestWithRoom(feet, category.despawn().far(), category));
        }
        return ticket.share != null;
    }

    private boolean isBusy(Entity creature) {
        return creature.isSteered()
                || Combat.isInCombat(creature, clock)
                || habitat.reservations().holdsAny(creature.id());
    }

    private boolean mayCastRays() {
        return habitat.sight().mayCheckForDespawn(habitat.ecology().despawnRays(clock.now()));
    }

    private boolean isSeen(Origin origin) {
        int raysBefore = habitat.sight().raysThisTick();
        boolean seen = witnesses.wouldSee(origin.creature.size(), origin.creature.positionAt(clock.now()));
        habitat.ecology().countDespawnRays(clock.now(), habitat.sight().raysThisTick() - raysBefore);
        if (seen) {
            origin.idleSinceTick = clock.now();
        }
        return seen;
    }

    private void destroy(Origin origin, Band band) {
        var breeder = origin.breeder();
        if (breeder != null) {
            String how = "removed by the " + band.name().toLowerCase(Locale.ROOT) + " band";
            breeder.ledger().noteLoss(clock.now(), origin.creature, how);
        }
        census.release(origin.creature);
        leaving++;
        habitat.ecology().countDespawn(band);
        habitat.flush().remove(origin.creature, Departure.DESPAWNED);
    }

    /** Returns whether a creature can wander to a point without becoming more likely to despawn. */
    public boolean isSafeGoal(Entity creature, Position goal) {
        var category = creature.archetype().category();
        if (category == null || !creature.tenure().isBanded()) {
            return true;
        } else if (Regions.of(goal) != creature.region() && !interest.isSubscribed(Regions.of(goal))) {
            return false;
        }
        return interest.anyWithin(goal, Math.max(0, category.despawn().far() - FAR_MARGIN_BLOCKS))
                || interest.distanceToNearest(goal) <= interest.distanceToNearest(creature.positionAt(clock.now()));
    }
}
