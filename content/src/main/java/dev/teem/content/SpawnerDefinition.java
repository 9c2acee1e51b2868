package dev.teem.content;

import java.util.List;

/**
 * The definition of a spawner, which keeps an area filled with creatures from its rules. A {@link Placement} puts the
 * definition at a place.
 *
 * @param leash how far its creatures may stray from home, in blocks; infinite for no leash
 */
public record SpawnerDefinition(
        String name,
        boolean enabled,
        Policy policy,
        Shape shape,
        List<SpawnRule> rules,
        int maxAlive,
        int cadenceTicks,
        int catchUpMax,
        Range respawnDelayTicks,
        SpawnDistance distance,
        double leash) {

    public SpawnerDefinition {
        rules = List.copyOf(rules);
    }

    public enum Policy {
        AMBIENT,
        PERSISTENT
    }

    /** The cells in which a spawner may spawn. */
    public sealed interface Shape {}

    /** A box that reaches {@code extent} each way from the placement. */
    public record Region(Cell extent) implements Shape {}

    /** A list of distinct cells relative to the placement, for one creature each. */
    public record Points(List<Cell> offsets) implements Shape {
        public Points {
            offsets = List.copyOf(offsets);
        }
    }

    /**
     * A ring around every player in the space, from the spawner's {@code distance.min} to its {@code distance.max},
     * which is finite.
     */
    public record AroundPlayers() implements Shape {}
}
