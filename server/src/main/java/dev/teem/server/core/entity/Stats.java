package dev.teem.server.core.entity;

/**
 * The movement and combat stats of a player or creature.
 *
 * @param speed in blocks a second
 * @param damage the health that one attack takes, before armor
 * @param armor subtracted from the damage of each hit taken
 * @param reach in blocks
 */
public record Stats(
        float speed, int maxHealth, int damage, int armor, float reach, int attackCooldownTicks, boolean fly) {
    /** The highest speed that an override or an effect can give. It bounds the work of checking a move. */
    public static final int MAX_SPEED = 1000;

    /** The stats of a drop: all zero. */
    public static final Stats NONE = new Stats(0, 0, 0, 0, 0, 0, false);
}
