package dev.teem.server.core.population.spawn;

import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.search.Rejection;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;

/**
 * The spawning state that all spaces share: the {@code ambient_spawning} switch, the sight rays spent on despawning in
 * this tick, and the totals of spawns, rejections and despawns since the server started.
 */
public final class GlobalSpawnState {
    private final Object2LongOpenHashMap<Enum<?>> totals = new Object2LongOpenHashMap<>();
    private boolean ambientSpawning;
    private long despawnRaysTick;
    private int despawnRays;

    public GlobalSpawnState(boolean ambientSpawning) {
        this.ambientSpawning = ambientSpawning;
    }

    public boolean isAmbientSpawning() {
        return ambientSpawning;
    }

    public void setAmbientSpawning(boolean on) {
        ambientSpawning = on;
    }

    public long spawns(SpawnPolicy policy) {
        return totals.getLong(policy);
    }

    public long rejections(Rejection rejection) {
        return totals.getLong(rejection);
    }

    public long despawns(DespawnReason reason) {
        return totals.getLong(reason);
    }

    public void countSpawn(SpawnPolicy policy) {
        totals.addTo(policy, 1);
    }

    public void countRejection(Rejection rejection) {
        totals.addTo(rejection, 1);
    }

    public void countDespawn(DespawnReason reason) {
        totals.addTo(reason, 1);
    }

    /** Returns how many sight rays despawning has cast on a tick, in all spaces. */
    public int despawnRays(long tick) {
        return tick == despawnRaysTick ? despawnRays : 0;
    }

    public void countDespawnRays(long tick, int rays) {
        despawnRays = despawnRays(tick) + rays;
        despawnRaysTick = tick;
    }
}
