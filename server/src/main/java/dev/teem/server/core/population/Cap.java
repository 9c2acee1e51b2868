package dev.teem.server.core.population;

/** The caps that a space's counts are held under. */
public enum Cap {
    SPAWNER,
    CATEGORY,
    PER_PLAYER,
    AMBIENT_CAP,
    ENCOUNTER_CEILING,
    ENTITY_LIMIT
}
