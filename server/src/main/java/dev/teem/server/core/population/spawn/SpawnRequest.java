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
 * A request to plan spawns, made by a spawner's turn or a director's wave.
 *
 * @param aroundPlayer the player in whose spawn band the cells must be, or null
 * @param maxCount the hard limit on creatures to queue; a herd shrinks to fit it
 * @param preferredCount the soft limit on creatures to queue, which only a single whole herd may exceed
 * @param nextTurnTick the tick of the source's next request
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
