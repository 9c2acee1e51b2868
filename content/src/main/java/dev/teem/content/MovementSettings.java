package dev.teem.content;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * How the creatures of an archetype get around.
 *
 * @param altitude how many blocks over the ground a flier spawns and wanders
 * @param climbs whether the creature uses climbable blocks
 * @param avoid the names of the blocks that the creature never enters or stands on
 */
public record MovementSettings(Mode mode, Range altitude, boolean climbs, Set<String> avoid) {
    public MovementSettings {
        avoid = Collections.unmodifiableSet(new LinkedHashSet<>(avoid));
    }

    /** The values of an archetype's {@code moves} key. */
    public enum Mode {
        /** Walks, and wades as deep as its body is tall. */
        WALK,
        /** Never leaves swimmable blocks. */
        SWIM,
        /** Finds its way through the air. */
        FLY,
        /** Walks and swims. */
        AMPHIBIOUS
    }

    public boolean avoids(Block block) {
        return avoid.contains(block.name());
    }
}
