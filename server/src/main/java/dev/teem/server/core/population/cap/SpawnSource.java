package dev.teem.server.core.population.cap;

import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.search.SpawnLog;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the two things that request creature spawns: spawners, which keep an area filled, and directors,
 * which send waves at players. A spawn source counts its creatures against {@code max_alive} in a {@link SpawnQuota}.
 * It has a single quota, or one for each player if it follows players.
 */
public abstract class SpawnSource {
    private final long id;
    private final String name;
    private final SpawnLog spawnLog = new SpawnLog();

    /** The quotas by player id. A source with a single quota keeps it under 0. */
    private final SortedMap<Long, SpawnQuota> quotas = new TreeMap<>();

    protected SpawnSource(long id, String name) {
        this.id = id;
        this.name = name;
    }

    public long id() {
        return id;
    }

    /** Returns the source's name within its space. */
    public String name() {
        return name;
    }

    public SpawnLog spawnLog() {
        return spawnLog;
    }

    /** Returns the quotas in order of player id. */
    public Collection<SpawnQuota> quotas() {
        return Collections.unmodifiableCollection(quotas.values());
    }

    public @Nullable SpawnQuota findQuota(long player) {
        return quotas.get(player);
    }

    public void removeQuota(SpawnQuota quota) {
        quotas.remove(quota.player, quota);
    }

    public void removeQuotasIf(Predicate<SpawnQuota> unwanted) {
        quotas.values().removeIf(unwanted);
    }

    /**
     * Merges the per-player quotas into quota 0. This is needed when a reload gives a fixed shape to a spawner that
     * used to follow players.
     */
    public void mergePlayerQuotas() {
        for (var quota : List.copyOf(quotas.tailMap(1L).values())) {
            quota.moveInto(quotaFor(0));
        }
    }

    /** Returns a player's quota, or the single quota for player 0, and creates it if it is missing. */
    public SpawnQuota quotaFor(long player) {
        return quotas.computeIfAbsent(player, unused -> new SpawnQuota(this, player));
    }

    /** Returns how many living creatures count against this source, wherever they have walked. */
    public int alive() {
        return quotas.values().stream().mapToInt(quota -> quota.living.size()).sum();
    }

    public int queued() {
        return quotas.values().stream().mapToInt(quota -> quota.queued).sum();
    }

    public List<Entity> creatures() {
        return quotas.values().stream()
                .flatMap(quota -> quota.living.stream())
                .map(SpawnOrigin::creature)
                .toList();
    }

    /** Returns how many living creatures count against the same {@link #maxAlive} as this quota. */
    public int aliveSharingMax(SpawnQuota quota) {
        return quota.living.size();
    }

    /** Returns the most creatures that one quota may hold. */
    public abstract int maxAlive();

    /** Returns whether this source's queued spawns may still be created. */
    public abstract boolean isEnabled();
}
