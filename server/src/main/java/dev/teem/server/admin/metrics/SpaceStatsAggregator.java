package dev.teem.server.admin.metrics;

import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.HashSet;
import java.util.IdentityHashMap;

/**
 * Sums the {@link SpaceStats} of all loaded spaces, for the metrics and the console. A space that is asleep (not being
 * ticked) cannot change, so its counts are cached. For the tick thread only.
 */
final class SpaceStatsAggregator {
    private record CachedStats(long lastActiveTick, SpaceStats stats) {}

    private final IdentityHashMap<Space, CachedStats> asleepCache = new IdentityHashMap<>();

    SpaceStats sum(Spaces spaces) {
        asleepCache.keySet().removeIf(space -> !space.isLoaded());
        var awake = new HashSet<>(spaces.awake());
        var sum = new SpaceStats();
        for (var space : spaces.loaded()) {
            sum.add(awake.contains(space) ? SpaceStats.of(space) : cachedStatsOf(space));
        }
        return sum;
    }

    private SpaceStats cachedStatsOf(Space space) {
        var known = asleepCache.get(space);
        if (known == null || known.lastActiveTick() != space.lastActiveTick()) {
            known = new CachedStats(space.lastActiveTick(), SpaceStats.of(space));
            asleepCache.put(space, known);
        }
        return known.stats();
    }
}
