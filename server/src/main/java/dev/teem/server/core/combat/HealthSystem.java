package dev.teem.server.core.combat;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.Interner;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.entity.Stats;

/**
 * Computes entities' stats from the content, hosts' overrides and timed effects, and keeps their health within the
 * maximum.
 */
public final class HealthSystem {
    public static final String DEAD = "dead";

    private final ContentHolder contentHolder;
    private final EntityStore entities;
    private final RecentPlayerSpeeds slowdowns;
    private final StartingAttributes startingAttributes;
    private final Interner<Stats> sharedStats = new Interner<>();
    private final Interner<BodySize> sharedSizes = new Interner<>();

    public HealthSystem(Clock clock, ContentHolder contentHolder, EntityStore entities) {
        this.contentHolder = contentHolder;
        this.entities = entities;
        this.slowdowns = new RecentPlayerSpeeds(clock);
        this.startingAttributes = new StartingAttributes(contentHolder);
    }

    /**
     * Gives a new or revived player or creature its stats, full health and the idle activity. A creature also gets the
     * attributes of its archetype or variant.
     */
    public void initHealth(Entity entity) {
        refreshStats(entity);
        healFully(entity);
        entities.setActivity(entity, Entity.IDLE);
        if (entity.isCreature()) {
            var texts = entity.archetype().traitsOf(entity.variant()).attributes();
            if (!texts.isEmpty()) {
                entities.setAttributes(entity, startingAttributes.of(texts), texts.keySet());
            }
        }
    }

    public void healFully(Entity entity) {
        entities.setHealth(entity, entity.stats().maxHealth());
    }

    public void heal(Entity entity, long amount) {
        entities.setHealth(entity, (int) Math.min(entity.stats().maxHealth(), entity.health() + amount));
    }

    /** Replaces all of an entity's overrides. */
    public void setOverrides(Entity entity, StatOverrides overrides) {
        entity.setOverrides(overrides);
        refreshStats(entity);
        entities.markDirty(entity);
    }

    /**
     * Recomputes an entity's stats from the current content, its overrides and its timed effects. A creature whose
     * archetype was removed from the content keeps its old archetype.
     */
    public void refreshStats(Entity entity) {
        var content = contentHolder.content();
        int catalogMaxHealth = entity.catalogMaxHealth();
        if (entity.isCreature()) {
            entity.setArchetype(content.archetypes().get(entity.type()), sharedSizes);
        }
        var base = entity.isPlayer()
                ? StatFormulas.of(contentHolder.players())
                : StatFormulas.of(entity.archetype(), entity.variant());
        var stats = StatFormulas.withEffects(
                entity.overrides().applyTo(base), entity.effects().keySet(), content.effects());
        if (entity.isPlayer() && stats.speed() < entity.stats().speed()) {
            slowdowns.record(entity, contentHolder.players().lagAllowanceTicks());
        }
        entities.setStats(entity, sharedStats.intern(stats), catalogMaxHealth != entity.catalogMaxHealth());
        heal(entity, 0);
    }

    public RecentPlayerSpeeds slowdowns() {
        return slowdowns;
    }
}
