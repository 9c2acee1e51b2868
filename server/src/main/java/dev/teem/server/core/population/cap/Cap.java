package dev.teem.server.core.population.cap;

/**
 * The kinds of cap that limit how many creatures a space may have. {@code SPAWNER} is one spawner's {@code max_alive}.
 * {@code CATEGORY} limits the ambient (unsaved background) creatures of one category, {@code PER_PLAYER} those of one
 * category for each player, and {@code AMBIENT_CAP} all of them. {@code ENCOUNTER_CEILING} limits the creatures of
 * directors' waves, and {@code ENTITY_LIMIT} the space's entities.
 */
public enum Cap {
    SPAWNER,
    CATEGORY,
    PER_PLAYER,
    AMBIENT_CAP,
    ENCOUNTER_CEILING,
    ENTITY_LIMIT
}
