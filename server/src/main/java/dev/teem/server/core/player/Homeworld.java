package dev.teem.server.core.player;

import dev.teem.server.core.universe.OrbitalSystem;
import java.util.regex.Pattern;

/**
 * A player's planet.
 *
 * @param ring the radius of the ring that touched its system
 */
public record Homeworld(String space, OrbitalSystem system, int ring) {
    private static final Pattern NAME = Pattern.compile("home-[0-9]+");

    static String nameFor(long player) {
        return "home-" + player;
    }

    /** Whether a space's name is kept for homeworlds. */
    public static boolean isReserved(String name) {
        return NAME.matcher(name).matches();
    }
}
