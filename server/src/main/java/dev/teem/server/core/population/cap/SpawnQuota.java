package dev.teem.server.core.population.cap;

import dev.teem.content.Cell;
import dev.teem.server.core.population.search.SpawnSearchState;
import dev.teem.server.core.population.spawner.SavedSpawner;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * Tracks the living creatures, queued spawns and respawn delays that count against one {@code max_alive}, and the next
 * spawn turn. A spawner with a fixed area has one quota. A director, or a spawner that follows players, has one for
 * each player.
 */
public final class SpawnQuota {
    public final SpawnSource source;
    public final long player;
    public final Set<SpawnOrigin> living = new LinkedHashSet<>();
    int queued;

    /** The listed cells whose creature is queued or living. */
    public final Set<Cell> takenPoints = new HashSet<>();

    public final PriorityQueue<SavedSpawner.Respawn> respawns =
            new PriorityQueue<>(1, Comparator.comparingLong(SavedSpawner.Respawn::dueTick));

    public final SpawnSearchState searchState = new SpawnSearchState();

    /** Whether a turn is scheduled or waiting for the budget. */
    public boolean active;

    public long turnTick;

    /** Whether the next turn ignores {@code catch_up_max}. */
    public boolean filling;

    SpawnQuota(SpawnSource source, long player) {
        this.source = source;
        this.player = player;
    }

    /** Returns how many respawn delays are still running, and discards those that have ended. */
    int pendingRespawns(long now) {
        while (!respawns.isEmpty() && respawns.element().dueTick() <= now) {
            respawns.remove();
        }
        return respawns.size();
    }

    public int committed() {
        return living.size() + queued;
    }

    /** Returns how many more creatures may be queued now. */
    public int available(long now) {
        return Math.max(0, source.maxAlive() - committed() - pendingRespawns(now));
    }

    /** Moves the living creatures and respawn delays to another quota. This quota must have no queued spawns. */
    public void moveInto(SpawnQuota other) {
        living.forEach(origin -> origin.ticket.quota = other);
        other.living.addAll(living);
        other.respawns.addAll(respawns);
        living.clear();
        respawns.clear();
    }

    public boolean isUnused(long now) {
        return !active && committed() == 0 && pendingRespawns(now) == 0;
    }
}
