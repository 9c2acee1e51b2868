package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * The settings that apply to every space, from the content's {@code world} section.
 *
 * @param dayLengthTicks the length of a day and night, or 0 if it is always noon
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

    /** Where new players begin. A null {@code at} means the surface at x 0, z 0. */
    public record Start(String space, @Nullable Cell at) {}
}
