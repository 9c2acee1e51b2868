package dev.teem.server.core.combat;

import dev.teem.content.Archetype;
import dev.teem.content.PlayerSettings;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.entity.Stats;

/** Computes entities' stats from the content and from hosts' overrides, and keeps their health within the maximum. */
public final class HealthSystem {
    public static final String DEAD = "dead";

    private static final double CREATURE_REACH_BLOCKS = 1.5;
    private static final double CREATURE_COOLDOWN_SECONDS = 1;

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final EntityStore entities;

    public HealthSystem(Clock clock, ContentHolder contentHolder, EntityStore entities) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.entities = entities;
    }

    /** Gives a new or revived player or creature its stats, full health and the idle activity. */
    public void initHealth(Entity entity) {
        refreshStats(entity);
        healFully(entity);
        entities.setActivity(entity, Entity.IDLE);
    }

    public void healFully(Entity entity) {
        entities.setHealth(entity, entity.stats().maxHealth());
    }

    public void heal(Entity entity, long amount) {
        entities.setHealth(entity, (int) Math.min(entity.stats().maxHealth(), entity.health() + amount));
    }

    public void applyOverrides(Entity entity, StatOverrides overrides) {
        entity.setStats(entity.stats(), overrides.applyTo(entity.overrides()));
        refreshStats(entity);
        entities.markDirty(entity);
    }

    /**
     * Recomputes an entity's stats from the current content. A creature whose archetype was removed from the content
     * keeps its old archetype.
     */
    public void refreshStats(Entity entity) {
        if (entity.isCreature()) {
            entity.setArchetype(contentHolder.content().archetypes().getOrDefault(entity.type(), entity.archetype()));
        }
        entity.setStats(
                entity.isPlayer() ? statsOf(contentHolder.players()) : statsOf(entity.archetype()), entity.overrides());
        heal(entity, 0);
    }

    private static Stats statsOf(PlayerSettings players) {
        return new Stats(
                (float) players.speed(),
                players.health(),
                players.damage(),
                0,
                (float) players.reach(),
                players.attackCooldownTicks(),
                players.fly());
    }

    private Stats statsOf(Archetype archetype) {
        return new Stats(
                (float) archetype.speed(),
                archetype.health(),
                archetype.damage(),
                0,
                (float) (CREATURE_REACH_BLOCKS + archetype.width() / 2),
                clock.secondsToTicks(CREATURE_COOLDOWN_SECONDS),
                false);
    }
}
