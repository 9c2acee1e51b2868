package dev.teem.content;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a space, which is a separate map with its own terrain and entities. A template is not run itself,
 * but is copied for homeworlds and for the spaces that a host (the studio's game logic) creates.
 *
 * @param isPublic whether any player may travel here
 * @param start where traveling players arrive, or null for the surface at x 0, z 0
 */
public record SpaceDefinition(
        String name,
        boolean isPublic,
        boolean template,
        @Nullable Cell start,
        TerrainDefinition terrain,
        Population population) {

    private static final Pattern HOMEWORLD = Pattern.compile("home-[0-9]+");

    public static String homeworldName(long player) {
        return "home-" + player;
    }

    /** Returns whether a space name is reserved for players' homeworlds. */
    public static boolean isHomeworldName(String name) {
        return HOMEWORLD.matcher(name).matches();
    }

    /**
     * The limits on a space's population.
     *
     * @param ambientCap the most ambient creatures, which are the spawners' unsaved background population
     * @param encounterCeiling the most creatures from directors' waves
     * @param spawnsPerTick how many queued spawns may enter the space in one tick
     * @param entityLimit the most creatures and drops, not counting pets
     */
    public record Population(int ambientCap, int encounterCeiling, int spawnsPerTick, int entityLimit) {
        public static final Population DEFAULT = new Population(2000, 1000, 16, 250_000);
    }
}
