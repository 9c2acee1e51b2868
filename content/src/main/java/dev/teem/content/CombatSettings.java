package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * How the creatures of an archetype fight. Health, damage and armor are in {@link VariantTraits}, since variants change them.
 *
 * @param faction {@link Faction#NONE} if the archetype names none
 * @param assist members of the creature's faction within this many blocks join its fights
 * @param reach in blocks
 * @param onHit the effect that the creature's attacks apply, or null for none
 * @param lootLockTicks how long only the players who hurt the creature, and their pets, may take its drops
 * @param evades whether the creature evades when it is struck from where it cannot strike back
 */
public record CombatSettings(
        Faction faction,
        double assist,
        double reach,
        int attackCooldownTicks,
        @Nullable Effect onHit,
        int lootLockTicks,
        boolean evades) {}
