package dev.teem.content;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a spawner, which keeps an area filled with creatures from its rules. A {@link Placement} puts the
 * definition at a place.
 *
 * @param policy whether its creatures despawn when no player needs them (ambient), or are saved (persistent)
 * @param maxAlive the most creatures at once; for each player, if it spawns around players
 * @param cadenceTicks the time between its attempts to spawn
 * @param catchUpMax the most spawns of one attempt, which only a single herd (a group that spawns together) may
 *     exceed
 * @param respawnDelayTicks how long a killed creature's place stays empty
 * @param leash how far its creatures may stray from home, in blocks; infinite for no leash
 * @param crowdScaling null if the respawn delay does not depend on the number of players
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
        double leash,
        @Nullable CrowdScaling crowdScaling) {

    public SpawnerDefinition {
        rules = List.copyOf(rules);
    }

    /** Shortens a spawner's respawn delay when more than {@code players} players are subscribed to the spawner. */
    public record CrowdScaling(int players, double floor) {
        /** Returns the number, from {@code floor} to 1, by which the respawn delay is multiplied. */
        public double factorFor(int subscribedPlayers) {
            return subscribedPlayers <= players ? 1 : Math.max(floor, (double) players / subscribedPlayers);
        }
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
