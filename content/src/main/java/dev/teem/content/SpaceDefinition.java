package dev.teem.content;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A voxel space, or a template for homeworlds and the spaces that a host creates.
 *
 * @param start where travelers arrive; null is the surface at x 0, z 0
 */
public record SpaceDefinition(
        String name,
        boolean isPublic,
        boolean template,
        @Nullable Cell start,
        TerrainDefinition terrain,
        Population population) {

    private static final Pattern HOMEWORLD = Pattern.compile("home-[0-9]+");

    public static String nameOfHomeworld(long player) {
        return "home-" + player;
    }

    /** Whether a space's name is kept for homeworlds. */
    public static boolean isOfHomeworld(String name) {
        return HOMEWORLD.matcher(name).matches();
    }

    /** The space's own caps. */
    public record Population(int ambientCap, int encounterCeiling, int spawnsPerTick, int entityLimit) {
        public static final Population DEFAULT = new Population(2000, 1000, 16, 250_000);
    }
}
