package dev.teem.server.core.population;

/** Why a cell or a turn gave no creature. */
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

    private final String words;

    Rejection(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    /** Whether it would be the same for any other cell, so that the turn may as well end. */
    boolean endsTurn() {
        return this == CATEGORY_CAP || this == AMBIENT_CAP || this == ENCOUNTER_CEILING || this == ENTITY_LIMIT;
    }

    /** Whether the cell itself is good, and only the moment is not. */
    boolean passes() {
        return this != UNSUBSCRIBED && this != NO_TERRAIN && this != NOT_STANDABLE;
    }
}
