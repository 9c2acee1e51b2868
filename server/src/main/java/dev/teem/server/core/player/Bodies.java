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

/** Puts players' bodies, with their pets, into spaces and takes them out. */
public final class Bodies {
    private static final int NEAR_TERRAIN_BLOCKS = 24;
    private static final int TERRAIN_UPKEEP_SECONDS = 5;

    private final Commons commons;
    private final Clock clock;
    private final Spaces spaces;
    private final TickQueue<Visit> upkeep = new TickQueue<>();

    /** Players who have subscribed, or moved to other ground, more than once in this tick. Only the last time counts. */
    private Set<Visit> repeaters = new LinkedHashSet<>();

    public Bodies(Commons commons, Spaces spaces) {
        this.commons = commons;
        this.clock = commons.clock();
        this.spaces = spaces;
    }

    /** Begins a visit. A new player gets the starting pet, and one who left dead is whole again. */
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

    /** Ends a visit. */
    void depart(Visit visit) {
        leaveSpace(visit);
        visit.terrainStream.stop();
        visit.stride.pause();
        visit.player().visit = null;
    }

    /** Puts a player anywhere. Their pets come along, unless it only corrects a move. */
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

    /** A pet whose archetype the content has lost stays in the record. A placed one does not outlast its run. */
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

    /** Puts a creature that is in no space yet into its owner's. */
    public void addPet(Visit owner, Entity pet, Appearance cause) {
        owner.space.parts().entities().setOwner(pet, owner.player().id());
        owner.space.lifecycle().add(pet, cause);
    }

    /** Gives a creature of a player's space to that player, or with null sets it free. */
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

    /** Asks for the ground against which a player's moves are checked, and for the terrain that they are to be sent. */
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

    /** Applies what was put off during this tick's inputs, and keeps the ground around each player resident. */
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
