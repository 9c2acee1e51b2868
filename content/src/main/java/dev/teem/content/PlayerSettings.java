package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * What every player can do.
 *
 * @param speed blocks a second
 * @param pet given on the first join
 * @param maxPets a player with this many living pets can be given no more
 */
public record PlayerSettings(
        double speed,
        boolean fly,
        int health,
        int damage,
        double reach,
        int attackCooldownTicks,
        boolean build,
        boolean pvp,
        @Nullable Archetype pet,
        int maxPets) {}
