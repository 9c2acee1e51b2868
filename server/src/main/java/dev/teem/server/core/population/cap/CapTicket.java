package dev.teem.server.core.population.cap;

import dev.teem.content.Cell;
import dev.teem.server.core.entity.SpawnPolicy;
import org.jspecify.annotations.Nullable;

/**
 * A reservation for one creature under every cap (limit on the number of creatures) that applies to it. It is taken
 * when the spawn is queued, and held by the creature until it dies, leaves or is promoted to a persistent creature.
 * {@code rule} and {@code category} are names from the content, and are "" for a creature that was loaded from disk.
 */
public final class CapTicket {
    final SpawnPolicy policy;
    final String rule;
    final String category;

    /** The listed spawn point that the creature occupies, or null. */
    final @Nullable Cell point;

    /** Null after the spawner has been deleted. */
    @Nullable
    SpawnQuota quota;

    /** Null unless the creature is ambient and counts against a player. */
    @Nullable
    PlayerAmbientQuota ambientQuota;

    /** How far the creature's id lies above the id of the first member of its herd. A herd takes its ids in one run. */
    int herdOffset;

    public CapTicket(
            SpawnPolicy policy,
            String rule,
            String category,
            SpawnQuota quota,
            @Nullable Cell point,
            @Nullable PlayerAmbientQuota ambientQuota) {
        this.policy = policy;
        this.rule = rule;
        this.category = category;
        this.quota = quota;
        this.point = point;
        this.ambientQuota = ambientQuota;
    }
}
