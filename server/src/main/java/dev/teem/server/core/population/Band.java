package dev.teem.server.core.population;

/** Why a creature was despawned. */
public enum Band {
    UNLOADED,
    FAR,
    IDLE,
    /** A reload lowered a cap below its count, or took its archetype away. */
    EXCESS
}
