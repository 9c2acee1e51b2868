package dev.teem.server.core.space;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Adds entities to one space and removes them. It notifies each of the space's systems when an entity is added, is hit,
 * dies, leaves a building or carrier, or is removed.
 */
public final class Lifecycle {
    private final Clock clock;
    private final Parts parts;
    private final PetIndex pets = new PetIndex();
    private List<Hit> hits = new ArrayList<>();

    Lifecycle(Clock clock, Parts parts) {
        this.clock = clock;
        this.parts = parts;
    }

    /**
     * Puts an entity into the world immediately. The caller must have checked that there is room under the entity
     * limit.
     */
    public void add(Entity entity, Appearance cause) {
        parts.entities().add(entity, cause);
        enrol(entity);
        if (entity.isPlayer()) {
            var feet = parts.entities().positionOf(entity);
            parts.interest().add(entity, feet);
            parts.sight().open(entity.id(), feet);
            return;
        }
        if (entity.isCreature()) {
            parts.minds().adopt(entity);
        }
        // Neither case needs snapping to the ground now: a spawn's cell has been tested, and a creature restored from
        // disk is snapped when it wakes.
        if (cause != Appearance.SPAWNED && cause != Appearance.SCOPE) {
            parts.navigator().settle(entity);
        }
    }

    /**
     * Adds a creature without putting it in the world. The caller then makes it an occupant of a building or a carrier.
     */
    void addInside(Entity creature) {
        parts.entities().addInside(creature);
        enrol(creature);
    }

    private void enrol(Entity entity) {
        if (EntityLimit.counts(entity)) {
            parts.limit().take();
        }
        if (entity.isCreature()) {
            parts.population().noteArrival(entity);
            pets.add(entity);
        }
    }

    /** Takes an entity out of the space at once. */
    public void remove(Entity entity, Departure cause) {
        if (entity.isPlayer()) {
            parts.interest().remove(entity);
            parts.sight().close(entity.id());
            parts.population().notePlayerLeft(entity.id());
        } else if (entity.kind() == Kind.DROP) {
            parts.drops().forget(entity);
        } else if (entity.isAlive()) {
            parts.population().noteDeparture(entity);
            endLife(entity);
        }
        if (EntityLimit.counts(entity)) {
            parts.limit().giveBack();
        }
        parts.navigator().forget(entity);
        parts.combat().forget(entity);
        parts.entities().remove(entity, cause);
        parts.reservations().noteRemoval(entity);
    }

    private void endLife(Entity creature) {
        pets.remove(creature);
        parts.minds().forget(creature);
        parts.lodgings().forget(creature);
        parts.buildings().forget(creature);
    }

    public void noteHit(Hit hit) {
        var victim = hit.victim();
        hits.add(hit);
        parts.population().noteHit(hit);
        parts.minds().noteHit(hit);
        if (hit.fatal()) {
            parts.reservations().noteDeath(victim);
            if (victim.isCreature()) {
                endLife(victim);
                parts.navigator().stop(victim);
                parts.navigator().settle(victim);
            }
        }
    }

    /**
     * Gives a living creature to a player, or sets it free if {@code owner} is 0. Pets do not count against the entity
     * limit.
     */
    public void setOwner(Entity creature, long owner) {
        if (owner != 0 && creature.tenure() != Tenure.PLACED) {
            parts.population().promote(creature);
        }
        if (creature.owner() == 0 && owner != 0) {
            parts.limit().giveBack();
        } else if (creature.owner() != 0 && owner == 0) {
            parts.limit().take();
        }
        pets.remove(creature);
        parts.entities().setOwner(creature, owner);
        pets.add(creature);
        parts.buildings().forget(creature);
        parts.minds().setTamed(creature, owner != 0);
        creature.setHome(null);
    }

    /** Returns a live view of a player's living pets in this space, oldest first. */
    public Set<Entity> petsOf(long owner) {
        return pets.of(owner);
    }

    /**
     * Applies the creations, removals and releases that were deferred during this tick. Returns how many creatures left
     * a building or a carrier.
     */
    int flush() {
        int released = 0;
        for (Flush.Request request; (request = parts.flush().poll()) != null; ) {
            if (request instanceof Flush.Create create) {
                create(create.entity(), create.cause());
            } else if (request instanceof Flush.Remove remove && remove.entity().exists()) {
                remove(remove.entity(), remove.cause());
            } else if (request instanceof Flush.Release release
                    && release.creature().isInside()) {
                release(release.creature(), release.at());
                released++;
            }
        }
        return released;
    }

    /**
     * Adds an entity for which room was reserved. A drop is checked against the entity limit again, because a death
     * during the inputs reserves its drops before a reload in the same tick may lower the limit.
     */
    private void create(Entity entity, Appearance cause) {
        var limit = parts.limit();
        limit.giveBack();
        if (cause != Appearance.DROPPED || limit.taken() < limit.limit()) {
            add(entity, cause);
        }
    }

    private void release(Entity creature, Position at) {
        if (parts.lodgings().release(creature).isPatient()) {
            parts.vitals().restore(creature);
        }
        parts.entities().bringOut(creature, Path.standing(at, clock.now(), 0, 0), Appearance.RELEASED);
        parts.minds().adopt(creature);
        parts.navigator().settle(creature);
    }

    List<Hit> takeHits() {
        if (hits.isEmpty()) {
            return List.of();
        }
        var taken = hits;
        hits = new ArrayList<>();
        return taken;
    }
}
