package dev.teem.server.core.population.search;

/**
 * Why a candidate cell, a turn (one spawn attempt of a spawner or a director) or a queued spawn produced no creature. A
 * herd is a group of creatures that spawn together.
 */
public enum Rejection {
    UNSUBSCRIBED("outside every subscription"),
    NO_TERRAIN("on terrain that is not loaded yet"),
    NOT_STANDABLE("not standable (no dry, solid ground with room for the body)"),
    TOO_NEAR("too near a player"),
    TOO_FAR("too far from every player"),
    IN_VIEW("in a player's view"),
    CONDITION("failed the condition"),
    HERD("without room for the herd's minimum"),
    MAX_ALIVE("at max_alive"),
    CATEGORY_CAP("at the category cap of"),
    PER_PLAYER("at the per_player cap of"),
    AMBIENT_CAP("at the space's ambient_cap"),
    ENCOUNTER_CEILING("at the space's encounter_ceiling"),
    ENTITY_LIMIT("at the space's entity_limit"),
    FAIR_SHARE("left for players who have fewer of"),
    WITHDRAWN("withdrawn while queued");

    private final String description;

    Rejection(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }

    /** Returns whether every other cell would be rejected for the same reason, so that the turn can end. */
    public boolean endsTurn() {
        return this == CATEGORY_CAP || this == AMBIENT_CAP || this == ENCOUNTER_CEILING || this == ENTITY_LIMIT;
    }

    /** Returns whether the cell is standable and failed for a reason that may pass, so that it is worth retrying. */
    public boolean isTransient() {
        return this != UNSUBSCRIBED && this != NO_TERRAIN && this != NOT_STANDABLE;
    }
}
