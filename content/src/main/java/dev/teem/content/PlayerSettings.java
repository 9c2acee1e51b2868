package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * The stats and permissions that every player has, from {@code world.players} in the content.
 *
 * @param speed in blocks per second
 * @param reach how far a player can act, in blocks
 * @param build whether players may edit blocks
 * @param pvp whether players may hurt each other
 * @param pet the archetype of the pet that a player is given on first joining, or null for none
 * @param maxPets a player with this many living pets can be given no more
 * @param reviveProtectionTicks how long attacks do not hurt a revived player who has not attacked
 * @param lagAllowanceTicks the longest network stall after which a player's moves are still accepted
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
        int maxPets,
        int reviveProtectionTicks,
        int lagAllowanceTicks) {}
