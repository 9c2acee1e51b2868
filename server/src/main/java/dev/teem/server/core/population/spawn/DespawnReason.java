package dev.teem.server.core.population.spawn;

/** Why a creature was despawned. */
public enum DespawnReason {
    UNLOADED,
    FAR,
    IDLE,
    /** A content reload lowered a cap below the current count, or removed the creature's archetype. */
    EXCESS
}
