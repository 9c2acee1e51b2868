package dev.teem.server.core.population;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.cap.PopulationCounters;
import dev.teem.server.core.population.cap.SpawnOrigin;
import dev.teem.server.core.population.spawner.Spawner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the leader of a herd. A herd is the creatures that one pick of a spawn rule placed together, and its leader is
 * its oldest living member. The members have consecutive ids, so no list of them is kept. A creature leaves its herd
 * when it dies, is tamed or promoted, or moves to another space.
 *
 * <p>Herds are not saved. A creature loaded from disk counts as its herd those of its kind that have the same spawner,
 * an id close enough to have spawned with it, and a home near its own.
 */
public final class Herds {
    /** The most ids that one look-up examines. In a larger herd, a creature follows the oldest of that many before it. */
    private static final int MAX_IDS_EXAMINED = 256;

    /** The greatest distance between the homes of two restored creatures of one herd, in blocks. */
    private static final double RESTORED_HERD_BLOCKS = 24;

    private final PopulationCounters counters;

    Herds(PopulationCounters counters) {
        this.counters = counters;
    }

    /** Returns the oldest living member of a creature's herd, or null if that is the creature itself or it has no herd. */
    public @Nullable Entity leaderOf(Entity creature) {
        var origin = counters.originOf(creature);
        if (origin == null) {
            return null;
        }
        long firstId = origin.isRestored() ? creature.id() - largestHerdOf(origin) + 1 : origin.firstIdOfHerd();
        for (long id = Math.max(firstId, creature.id() - MAX_IDS_EXAMINED); id < creature.id(); id++) {
            var other = counters.originOf(id);
            if (other != null
                    && other.creature().isInWorld()
                    && (!origin.isRestored() || spawnedTogether(origin, other))) {
                return other.creature();
            }
        }
        return null;
    }

    /** Returns the size of the largest herd of this kind of creature that its spawner can place. */
    private static int largestHerdOf(SpawnOrigin origin) {
        int largest = 1;
        var placement = origin.source() instanceof Spawner spawner ? spawner.placement() : null;
        if (placement != null) {
            for (var rule : placement.spawner().rules()) {
                if (rule.archetype().name().equals(origin.creature().type())) {
                    largest = Math.max(largest, rule.herd().max());
                }
            }
        }
        return largest;
    }

    private static boolean spawnedTogether(SpawnOrigin origin, SpawnOrigin other) {
        var home = origin.creature().home();
        var otherHome = other.creature().home();
        return origin.source() == other.source()
                && origin.creature().type().equals(other.creature().type())
                && home != null
                && otherHome != null
                && Position.floorOf(home.cell()).isWithin(RESTORED_HERD_BLOCKS, Position.floorOf(otherHome.cell()));
    }
}
