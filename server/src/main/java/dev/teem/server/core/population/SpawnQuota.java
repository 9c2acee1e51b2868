package dev.teem.server.core.population;

import dev.teem.content.Cell;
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
final class SpawnQuota {
    final SpawnSource source;
    final long player;
    final Set<SpawnOrigin> living = new LinkedHashSet<>();
    int queued;

    /** The listed cells whose creature is queued or living. */
    final Set<Cell> takenPoints = new HashSet<>();

    final PriorityQueue<SavedSpawner.Respawn> respawns =
            new PriorityQueue<>(1, Comparator.comparingLong(SavedSpawner.Respawn::dueTick));

    final SpawnSearchState searchState = new SpawnSearchState();

    /** Whether a turn is scheduled or waiting for the budget. */
    boolean active;

    long turnTick;

    /** Whether the next turn ignores {@code catch_up_max}. */
    boolean filling;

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

    int committed() {
        return living.size() + queued;
    }

    /** Returns how many more creatures may be queued now. */
    int available(long now) {
        return Math.max(0, source.maxAlive() - committed() - pendingRespawns(now));
    }

    /** Moves the living creatures and respawn delays to another quota. This quota must have no queued spawns. */
    void moveInto(SpawnQuota other) {
        living.forEach(origin -> origin.ticket.quota = other);
        other.living.addAll(living);
        other.respawns.addAll(respawns);
        living.clear();
        respawns.clear();
    }

    boolean isUnused(long now) {
        return !active && committed() == 0 && pendingRespawns(now) == 0;
    }
}
