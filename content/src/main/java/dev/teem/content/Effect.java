package dev.teem.content;

/**
 * A timed effect on a creature or a player, such as poison. A stat under the effect is its usual value plus
 * {@code add}, times {@code multiply}.
 *
 * @param everyTicks the time between two doses of {@code damage}
 * @param damage the periodic damage, which ignores armor and heals if it is negative
 */
public record Effect(String name, int lastsTicks, int everyTicks, int damage, Amounts add, Amounts multiply) {

    /** One number for each stat that an effect can change. A stat that is left alone adds 0 and multiplies by 1. */
    public record Amounts(double speed, double damage, double armor) {}
}
