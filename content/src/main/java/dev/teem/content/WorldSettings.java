package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * What holds in every space.
 *
 * @param dayLengthTicks 0 stays at noon
 * @param start null only in a world with a universe, whose players start on their homeworlds
 */
public record WorldSettings(
        String name,
        long seed,
        int tickRate,
        int dayLengthTicks,
        @Nullable Start start,
        PlayerSettings players,
        Budgets budgets) {

    /** Where players begin. A null {@code at} is the surface at x 0, z 0. */
    public record Start(String space, @Nullable Cell at) {}
}
