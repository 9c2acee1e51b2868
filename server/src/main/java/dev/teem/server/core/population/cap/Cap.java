package dev.teem.server.core.population.cap;

/** The kinds of cap that limit how many creatures a space may have. */
public enum Cap {
    SPAWNER,
    CATEGORY,
    PER_PLAYER,
    AMBIENT_CAP,
    ENCOUNTER_CEILING,
    ENTITY_LIMIT
}
