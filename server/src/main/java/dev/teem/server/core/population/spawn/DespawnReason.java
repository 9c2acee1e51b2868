package dev.teem.server.core.population.spawn;

/**
 * Why a creature was despawned. {@code UNLOADED}: no player subscribes to its region any more. {@code FAR}: every
 * player is beyond its category's {@code far} distance. {@code IDLE}: it has had nothing to do, and no player near, for
 * too long.
 */
public enum DespawnReason {
    UNLOADED,
    FAR,
    IDLE,
    /** A content reload or a host lowered a cap below the current count, or a reload removed the creature's archetype. */
    EXCESS
}
