package dev.teem.server.core.player;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.LoadPriority;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds players' avatars and pets to spaces, moves them between spaces and removes them. It also applies each player's
 * subscription, and keeps the terrain around the avatar loaded.
 */
public final class Bodies {
    private static final int NEAR_TERRAIN_BLOCKS = 24;
    private static final int TERRAIN_UPKEEP_SECONDS = 5;

    private final Commons commons;
    private final Clock clock;
    private final Spaces spaces;
    private final TickQueue<Visit> upkeep = new TickQueue<>();

    /**
     * Players who have subscribed, or needed new terrain, more than once in this tick. Only their latest state is
     * applied, in {@link #finishInputs}.
     */
    private Set<Visit> repeaters = new LinkedHashSet<>();

    public Bodies(Commons commons, Spaces spaces) {
        this.commons = commons;
        this.clock = commons.clock();
        this.spaces = spaces;
    }

    /**
     * Puts a joining player's avatar into a space. A new player gets the starting pet, and a player who left while dead
     * is restored to full health.
     */
    Visit arrive(Player player, long session, Space space, Position feet) {
        boolean firstTime = player.spaceName.isEmpty();
        if (player.stride == null) {
            player.stride = new Stride(clock, feet);
        } else if (space.name().equals(player.spaceName)
                && feet.equals(player.likeness.path().end())) {
            player.stride.resume();
        } else {
            player.stride.restart(feet);
        }
        var visit = new Visit(
                player,
                session,
                space,
                bodyAt(player, space, feet),
                player.stride,
                commons.terrainStreams().open());
        player.visit = visit;
        if (visit.body.health() == 0) {
            space.parts().vitals().quicken(visit.body);
        }
        enter(visit, Warp.Cause.JOINED);
        var pet = commons.rulebook().players().pet();
        if (firstTime && pet != null) {
            var creature = Entity.creature(commons.ids().next(), pet, "", Tenure.PERSISTENT, standing(feet, 0));
            space.parts().vitals().quicken(creature);
            addPet(visit, creature, Appearance.JOINED);
        }
        upkeep.add(clock.now() + clock.seconds(TERRAIN_UPKEEP_SECONDS), visit);
        return visit;
    }

    /** Removes a leaving player's avatar and pets from their space, and marks the player as offline. */
    void depart(Visit visit) {
        leaveSpace(visit);
        visit.terrainStream.stop();
        visit.stride.pause();
        visit.player().visit = null;
    }

    /**
     * Moves a player to a position in any space. Their pets come along, unless the warp only corrects a move or follows
     * a reconnect.
     */
    public void warp(Visit visit, Space space, Position feet, Warp.Cause cause) {
        if (space != visit.space) {
            var combat = visit.space.parts().combat();
            combat.passCooldown(visit.body, space.parts().combat());
            visit.pets().forEach(pet -> combat.passCooldown(pet, space.parts().combat()));
            leaveSpace(visit);
            visit.space = space;
            visit.body = bodyAt(visit.player(), space, feet);
            enter(visit, cause);
            return;
        }
        var parts = space.parts();
        parts.entities().move(visit.body, standing(feet, visit.body.path().yaw()));
        parts.interest().follow(visit.body, feet);
        noteWarp(visit, cause);
        if (cause != Warp.Cause.CORRECTED && cause != Warp.Cause.JOINED) {
            for (var pet : visit.pets()) {
                if (pet.isAbroad() && !pet.isSteered()) {
                    parts.navigator().place(pet, feet);
                    parts.minds().rouse(pet);
                }
            }
        }
    }

    private Entity bodyAt(Player player, Space space, Position feet) {
        var body =
                player.likeness.toPlayer(standing(feet, player.likeness.path().yaw()));
        body.setProtectedUntilTick(player.protectedUntilTick);
        body.setLastCombatTick(player.lastCombatTick);
        space.parts().vitals().refresh(body);
        space.parts()
                .entities()
                .setName(body, body.name().isEmpty() ? player.account().subject() : body.name());
        return body;
    }

    private void enter(Visit visit, Warp.Cause cause) {
        var player = visit.player();
        var space = spaces.wake(visit.space);
        player.spaceName = space.name();
        player.spaceId = space.id();
        space.lifecycle().add(visit.body, Appearance.JOINED);
        space.parts().interest().subscribe(visit.body, visit.radius);
        noteWarp(visit, cause);
        bringPets(visit);
    }

    /**
     * Adds a player's stored pets to the player's space. A pet whose archetype is missing from the content stays in the
     * player's record. A pet with the {@code placed} policy is dropped if the server has restarted since it was
     * created.
     */
    private void bringPets(Visit visit) {
        var unknown = new ArrayList<Likeness>();
        for (var likeness : visit.player().keptPets) {
            var archetype = commons.rulebook().content().archetypes().get(likeness.type());
            if (likeness.tenure() != Tenure.PERSISTENT && !commons.ids().isFromThisRun(likeness.id())) {
                continue;
            }
            if (archetype == null) {
                unknown.add(likeness);
            } else {
                var pet = likeness.toCreature(archetype, standing(visit.feet(), 0));
                visit.space.parts().vitals().refresh(pet);
                addPet(visit, pet, Appearance.JOINED);
            }
        }
        visit.player().keptPets = unknown;
    }

    /** Returns why a player cannot be given another pet, or null if they can. Pets above a lowered limit are kept. */
    public @Nullable Refusal refusalOfAnotherPet(Visit owner) {
        int maxPets = commons.rulebook().players().maxPets();
        return owner.pets().size() < maxPets
                ? null
                : Refusal.limit("The player " + owner.player().id() + " has "
                        + Plural.count(owner.pets().size(), "pet") + ", and players.max_pets is " + maxPets + ".");
    }

    /** Makes a creature that is not in any space yet a pet, and adds it to its owner's space. */
    public void addPet(Visit owner, Entity pet, Appearance cause) {
        owner.space.parts().entities().setOwner(pet, owner.player().id());
        owner.space.lifecycle().add(pet, cause);
    }

    /** Gives a creature to a player who is in the same space, or sets it free if {@code owner} is null. */
    public void setOwner(Entity creature, @Nullable Visit owner, @Nullable Player formerOwner) {
        spaces.of(creature)
                .lifecycle()
                .setOwner(creature, owner == null ? 0 : owner.player().id());

        if (formerOwner != null) {
            commons.journal().markChanged(formerOwner);
        }
    }

    private void leaveSpace(Visit visit) {
        var player = visit.player();
        var kept = new ArrayList<>(player.keptPets);
        for (var pet : List.copyOf(visit.pets())) {
            visit.space.parts().minds().interrupt(pet);
            kept.add(Likeness.of(pet));
            visit.space.lifecycle().remove(pet, Departure.LEFT);
        }
        player.keptPets = kept;
        player.likeness = Likeness.of(visit.body);
        player.lastCombatTick = visit.body.isAlive() ? visit.body.lastCombatTick() : Clock.LONG_AGO;
        visit.space.lifecycle().remove(visit.body, Departure.LEFT);
    }

    private void noteWarp(Visit visit, Warp.Cause cause) {
        visit.warp = new Warp(visit.warp.id() + 1, visit.space.name(), visit.feet(), cause);
        if (cause != Warp.Cause.CORRECTED && cause != Warp.Cause.JOINED) {
            visit.stride.restart(visit.feet());
        }
        visit.space.parts().sight().open(visit.body.id(), visit.feet());
        needTerrain(visit);
    }

    public void subscribe(Visit visit, int radius, int terrainRadius) {
        visit.radius = radius;
        visit.terrainRadius = terrainRadius;
        if (visit.subscribedTick == clock.now()) {
            repeaters.add(visit);
            return;
        }
        visit.subscribedTick = clock.now();
        visit.space.parts().interest().subscribe(visit.body, radius);
        needTerrain(visit);
    }

    /**
     * Requests the nearby terrain against which a player's moves are checked, and the terrain that is streamed to their
     * client.
     */
    void needTerrain(Visit visit) {
        if (visit.groundRequestedTick == clock.now()) {
            repeaters.add(visit);
            return;
        }
        visit.groundRequestedTick = clock.now();
        needGround(visit);
        streamTerrain(visit);
    }

    private void needGround(Visit visit) {
        visit.space.parts().terrain().need(Boxes.around(visit.feet().cell(), NEAR_TERRAIN_BLOCKS), LoadPriority.PLAYER);
    }

    private void streamTerrain(Visit visit) {
        if (visit.terrainRadius == 0) {
            visit.terrainStream.stop();
        } else {
            var cells = Boxes.around(visit.feet().cell(), visit.terrainRadius * Chunk.SIDE);
            visit.terrainStream.show(visit.space.parts().terrain(), cells);
        }
    }

    /**
     * Applies the updates that were deferred during this tick's inputs, and keeps the terrain around each player
     * loaded.
     */
    void finishInputs() {
        for (var visit : repeaters) {
            if (!visit.isOver()) {
                visit.space.parts().interest().subscribe(visit.body, visit.radius);
                needGround(visit);
                streamTerrain(visit);
            }
        }
        if (!repeaters.isEmpty()) {
            repeaters = new LinkedHashSet<>();
        }
        for (Visit visit; (visit = upkeep.poll(clock.now())) != null; ) {
            if (!visit.isOver()) {
                needGround(visit);
                upkeep.add(clock.now() + clock.seconds(TERRAIN_UPKEEP_SECONDS), visit);
            }
        }
    }

    private Path standing(Position feet, float yaw) {
        return Path.standing(feet, clock.now(), yaw, 0);
    }
}
