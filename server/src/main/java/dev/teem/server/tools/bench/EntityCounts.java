package dev.teem.server.tools.bench;

import dev.teem.server.core.World;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.spawn.DespawnReason;
import java.util.Arrays;

/**
 * How many players, creatures and holdings (players' settlements) a world has, and how many spawns and despawns there
 * have been since the server started. Only the creatures of loaded spaces are counted.
 */
public record EntityCounts(int players, long creatures, long spawns, long despawns, long holdings) {
    /** Counts a world's entities. Call it on the tick thread. */
    public static EntityCounts of(World world) {
        long creatures = 0;
        for (var space : world.spaces().loaded()) {

            creatures += Arrays.stream(SpawnPolicy.values())
                    .mapToLong(space.view()::livingCreatures)
                    .sum();
        }
        var globalSpawnState = world.services().globalSpawnState();
        var universe = world.universe();
        return new EntityCounts(
                world.players().playerCache().online().size(),
                creatures,
                Arrays.stream(SpawnPolicy.values())
                        .mapToLong(globalSpawnState::spawns)
                        .sum(),
                Arrays.stream(DespawnReason.values())
                        .mapToLong(globalSpawnState::despawns)
                        .sum(),
                universe == null ? 0 : universe.holdings());
    }
}
