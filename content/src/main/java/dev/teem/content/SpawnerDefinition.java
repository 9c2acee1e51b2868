package dev.teem.content;

import java.util.List;

/**
 * A spawner, before a placement puts it somewhere.
 *
 * @param leash how far its creatures may stray from home; infinite for no leash
 */
public record SpawnerDefinition(
        String name,
        boolean enabled,
        Policy policy,
        Shape shape,
        List<Rule> rules,
        int maxAlive,
        int cadenceTicks,
        int catchUpMax,
        Range respawnDelayTicks,
        Distance distance,
        double leash) {

    public SpawnerDefinition {
        rules = List.copyOf(rules);
    }

    public enum Policy {
        AMBIENT,
        PERSISTENT
    }

    /** The cells in which it spawns. */
    public sealed interface Shape {}

    /** A box that reaches {@code extent} each way from the placement. */
    public record Region(Cell extent) implements Shape {}

    /** Distinct cells relative to the placement, one creature each. */
    public record Points(List<Cell> offsets) implements Shape {
        public Points {
            offsets = List.copyOf(offsets);
        }
    }

    /** The spawner's {@code distance} band, whose far end is finite, around every player in the space. */
    public record AroundPlayers() implements Shape {}
}
