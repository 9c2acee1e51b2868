package dev.teem.server.core.entity;

/**
 * What a player or creature can do.
 *
 * @param speed blocks a second
 * @param reach blocks
 */
public record Stats(
        float speed, int maxHealth, int damage, int armor, float reach, int attackCooldownTicks, boolean fly) {
    /** A drop's. */
    public static final Stats NONE = new Stats(0, 0, 0, 0, 0, 0, false);
}
