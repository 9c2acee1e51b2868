package dev.teem.server.core.population.search;

/**
 * Why a candidate cell, a turn (one spawn attempt of a spawner or a director) or a queued spawn produced no creature. A
 * herd is a group of creatures that spawn together.
 */
public enum Rejection {
    UNSUBSCRIBED("outside every subscription"),
    NO_TERRAIN("on terrain that is not loaded yet"),
    NOT_STANDABLE("not standable (no dry, solid ground with room for the body)"),
    NO_LIQUID("without water to swim in (no swimmable liquid with room for the body)"),
    NO_AIR("without air to fly in (no room for the body at its altitude over the ground)"),
    FORBIDDEN_BLOCK("on a block that is not walkable, or in or on a block that the creature avoids"),
    UNREACHABLE("without a path to a player"),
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

    /** Returns a phrase for this reason that is complete without the name of a condition or a category. */
    public String summary() {
        return switch (this) {
            case CONDITION -> "failed a condition of the rule";
            case CATEGORY_CAP -> "at a category's cap";
            case PER_PLAYER -> "at a category's per_player cap";
            case FAIR_SHARE -> "left for players who have fewer creatures";
            default -> description;
        };
    }

    /** Returns whether every other cell would be rejected for the same reason, so that the turn can end. */
    public boolean endsTurn() {
        return this == CATEGORY_CAP || this == AMBIENT_CAP || this == ENCOUNTER_CEILING || this == ENTITY_LIMIT;
    }

    /** Returns whether the terrain suits the creature and the cell failed for a reason that may pass, so that it is worth retrying. */
    public boolean isTransient() {
        return switch (this) {
            case UNSUBSCRIBED, NO_TERRAIN, NOT_STANDABLE, NO_LIQUID, NO_AIR, FORBIDDEN_BLOCK, UNREACHABLE -> false;
            default -> true;
        };
    }
}
