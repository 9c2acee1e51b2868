package dev.teem.server.core.space;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.DeferredEntityChanges;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.VanishCause;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Adds entities to one space and removes them. It notifies each of the space's systems when an entity is added, is hit,
 * dies, leaves a building or carrier, or is removed.
 */
public final class Lifecycle {
    private final Clock clock;
    private final SpaceSystems systems;
    private final PetIndex pets = new PetIndex();
    private final Prefetcher<Hit> hitPrefetcher = new Prefetcher<>(this::prefetch);
    private List<Hit> hits = new ArrayList<>();

    Lifecycle(Clock clock, SpaceSystems systems) {
        this.clock = clock;
        this.systems = systems;
    }

    /**
     * Puts an entity into the world immediately. The caller must have checked that there is room under the entity
     * limit.
     */
    public void add(Entity entity, AppearCause cause) {
        systems.entities().add(entity, cause);
        register(entity);
        if (entity.isPlayer()) {
            var feet = systems.entities().positionOf(entity);
            systems.interest().add(entity, feet);
            systems.sight().resetEye(entity.id(), feet);
            return;
        }
        if (entity.isCreature()) {
            systems.behaviorSystem().register(entity);
        }
        // Neither case needs snapping to the ground now: a spawn's cell has been tested, and a creature restored from
        // disk is snapped when it wakes.
        if (cause != AppearCause.SPAWNED && cause != AppearCause.SCOPE) {
            systems.navigator().snapToGround(entity);
        }
    }

    /**
     * Adds a creature without putting it in the world. The caller then makes it an occupant of a building or a carrier.
     */
    void addInside(Entity creature) {
        systems.entities().addInside(creature);
        register(creature);
    }

    private void register(Entity entity) {
        systems.effects().resume(entity);
        if (EntityLimit.counts(entity)) {
            systems.limit().reserve();
        }
        if (entity.isCreature()) {
            systems.population().onCreatureAdded(entity);
            pets.add(entity);
        }
    }

    /** Takes an entity out of the space at once. */
    public void remove(Entity entity, VanishCause cause) {
        if (entity.isPlayer()) {
            systems.zoneTracker().onPlayerLeft(entity);
            systems.interest().remove(entity);
            systems.sight().removeEye(entity.id());
            systems.population().onPlayerLeft(entity.id());
        } else if (entity.kind() == EntityKind.DROP) {
            systems.drops().forget(entity);
        } else if (entity.isAlive()) {
            systems.population().onCreatureRemoved(entity);
            unregisterCreature(entity);
        }
        if (EntityLimit.counts(entity)) {
            systems.limit().release();
        }
        systems.navigator().forget(entity);
        systems.combat().forget(entity);
        systems.effects().forget(entity);
        systems.entities().remove(entity, cause);
        systems.reservations().onRemoval(entity);
    }

    private void unregisterCreature(Entity creature) {
        pets.remove(creature);
        systems.behaviorSystem().forget(creature);
        systems.occupancy().forget(creature);
        systems.buildings().forget(creature);
    }

    /** Handles the hits of a tick's attacks, in order. */
    void onHits(List<Hit> attackHits) {
        hitPrefetcher.forEach(attackHits, this::onHit);
    }

    private long prefetch(Hit hit) {
        var attacker = systems.entities().find(hit.attacker());
        return systems.threats().prefetch(hit.victim())
                + (attacker == null ? 0 : systems.threats().prefetch(attacker));
    }

    public void onHit(Hit hit) {
        var victim = hit.victim();
        hits.add(hit);
        systems.effects().onHit(hit);
        systems.population().onHit(hit);
        systems.threats().onHit(hit);
        systems.behaviorSystem().onHit(hit);
        if (hit.fatal()) {
            systems.reservations().onDeath(victim);
            if (victim.isCreature()) {
                unregisterCreature(victim);
                systems.navigator().stop(victim);
                systems.navigator().snapToGround(victim);
            }
        }
    }

    /**
     * Gives a living creature to a player, or sets it free if {@code owner} is 0. Pets do not count against the entity
     * limit.
     */
    public void setOwner(Entity creature, long owner) {
        if (owner != 0 && creature.policy() != SpawnPolicy.PLACED) {
            systems.population().promote(creature);
        }
        if (creature.owner() == 0 && owner != 0) {
            systems.limit().release();
        } else if (creature.owner() != 0 && owner == 0) {
            systems.limit().reserve();
        }
        pets.remove(creature);
        systems.entities().setOwner(creature, owner);
        pets.add(creature);
        systems.buildings().forget(creature);
        systems.behaviorSystem().setTamed(creature, owner != 0);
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
    int applyDeferredChanges() {
        int released = 0;
        for (DeferredEntityChanges.Request request;
                (request = systems.deferredChanges().poll()) != null; ) {
            if (request instanceof DeferredEntityChanges.Create create) {
                create(create.entity(), create.cause());
            } else if (request instanceof DeferredEntityChanges.Remove remove
                    && remove.entity().exists()) {
                remove(remove.entity(), remove.cause());
            } else if (request instanceof DeferredEntityChanges.Release release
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
    private void create(Entity entity, AppearCause cause) {
        var limit = systems.limit();
        limit.release();
        if (cause != AppearCause.DROPPED || limit.taken() < limit.limit()) {
            add(entity, cause);
        }
    }

    private void release(Entity creature, Position at) {
        if (systems.occupancy().release(creature).isPatient()) {
            systems.healthSystem().healFully(creature);
        }
        systems.entities().bringOut(creature, Path.standing(at, clock.now(), 0, 0), AppearCause.RELEASED);
        systems.behaviorSystem().register(creature);
        systems.navigator().snapToGround(creature);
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
