package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Archetype;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of the state of an avatar or a creature, used to save it or to move it to another space.
 *
 * @param type a creature's archetype or a player's species
 * @param policy the creature's spawn policy, or null for a player
 */
public record EntitySnapshot(
        long id,
        String type,
        String variant,
        @Nullable SpawnPolicy policy,
        Path path,
        int health,
        StatOverrides overrides,
        String activity,
        String name,
        long owner,
        boolean tamed,
        @Nullable Home home,
        Map<String, Bytes> attributes) {

    public static EntitySnapshot of(Entity entity) {
        return new EntitySnapshot(
                entity.id(),
                entity.type(),
                entity.variant(),
                entity.isCreature() ? entity.policy() : null,
                entity.path(),
                entity.health(),
                entity.overrides(),
                entity.activity(),
                entity.name(),
                entity.owner(),
                entity.isTamed(),
                entity.home(),
                entity.attributes());
    }

    /** Returns a copy with another path. */
    public EntitySnapshot withPath(Path other) {
        return new EntitySnapshot(
                id, type, variant, policy, other, health, overrides, activity, name, owner, tamed, home, attributes);
    }

    /** Creates an avatar from this snapshot. The avatar is not in any space yet. */
    public Entity toPlayer(Path standing) {
        return fill(Entity.player(id, type, standing));
    }

    /** Creates a creature from this snapshot. The creature is not in any space yet. */
    public Entity toCreature(Archetype archetype, Path standing) {
        return fill(Entity.creature(id, archetype, variant, requireNonNull(policy), standing));
    }

    private Entity fill(Entity entity) {
        entity.health = health;
        entity.activity = activity;
        entity.name = name;
        entity.owner = owner;
        entity.attributes = attributes;
        entity.setStats(Stats.NONE, overrides);
        entity.setTamed(tamed);
        entity.setHome(home);
        return entity;
    }
}
