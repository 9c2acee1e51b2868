package dev.teem.server.core.population.spawn;

import dev.teem.content.Box;
import dev.teem.content.SpawnDistance;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnQuota;
import dev.teem.server.core.population.search.SpawnCellSampler;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to plan spawns, made by a spawner for one spawn attempt or by a director for a wave.
 *
 * @param quota the count under the requester's {@code max_alive} that the creatures will join
 * @param rules the spawn rules, of which one is picked by weight
 * @param sampler yields the cells to try
 * @param aroundPlayer the player within whose {@code distance} the cells must be, or null for any player
 * @param distance how near to and how far from players a creature may spawn; this ring is the spawn band
 * @param leash how far a creature may walk from its spawn cell, in blocks; infinite for no limit
 * @param maxCount the hard limit on creatures to queue; a herd (a group that spawns together) shrinks to fit it
 * @param preferredCount the soft limit on creatures to queue, which only a single whole herd may exceed
 * @param nextTurnTick the tick of the requester's next request
 */
public record SpawnRequest(
        SpawnQuota quota,
        SpawnPolicy policy,
        List<SpawnRule> rules,
        SpawnCellSampler sampler,
        @Nullable Subscriber aroundPlayer,
        SpawnDistance distance,
        double leash,
        int maxCount,
        int preferredCount,
        long nextTurnTick) {

    /** Returns the bounding box of a player's spawn band. */
    public static Box spawnBandBox(Subscriber player, SpawnDistance distance) {
        return Boxes.around(player.feet().cell(), (int) Math.min(Math.ceil(distance.max()), Position.WORLD_BLOCKS));
    }

    /**
     * Returns how far from a player a rule may spawn. For creatures that can despawn this is at most the {@code far}
     * distance, beyond which they would be removed within a second.
     */
    double maxDistance(SpawnRule rule) {
        return policy.canDespawn()
                ? Math.min(distance.max(), rule.category().despawn().far())
                : distance.max();
    }
}
