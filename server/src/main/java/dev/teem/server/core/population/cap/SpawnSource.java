package dev.teem.server.core.population.cap;

import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.search.SpawnLog;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The base class of spawners and directors, the two things that request creature spawns. A spawn source has a
 * {@link SpawnQuota} for each {@code max_alive} that it counts against: a single quota, or one for each player if it follows
 * players.
 */
public abstract class SpawnSource {
    private final long id;
    private final String name;
    private final SpawnLog spawnLog = new SpawnLog();

    /** The quotas by player id. A source with a single quota keeps it under 0. */
    public final SortedMap<Long, SpawnQuota> quotas = new TreeMap<>();

    public SpawnSource(long id, String name) {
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
                .map(origin -> origin.creature)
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
