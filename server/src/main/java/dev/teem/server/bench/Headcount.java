package dev.teem.server.bench;

import dev.teem.server.core.World;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.population.Band;
import java.util.Arrays;

/**
 * How many players, creatures and holdings a world has, and how many spawns and despawns there have been since the
 * server started. Only the creatures of loaded spaces are counted.
 */
public record Headcount(int players, long creatures, long spawns, long despawns, long holdings) {
    /** Counts a world's entities. Call it on the tick thread. */
    public static Headcount of(World world) {
        long creatures = 0;
        for (var space : world.spaces().loaded()) {
            var census = space.parts().population().census();
            creatures +=
                    Arrays.stream(Tenure.values()).mapToLong(census::living).sum();
        }
        var ecology = world.commons().ecology();
        var universe = world.universe();
        return new Headcount(
                world.players().roster().online().size(),
                creatures,
                Arrays.stream(Tenure.values()).mapToLong(ecology::spawns).sum(),
                Arrays.stream(Band.values()).mapToLong(ecology::despawns).sum(),
                universe == null ? 0 : universe.holdings());
    }
}
