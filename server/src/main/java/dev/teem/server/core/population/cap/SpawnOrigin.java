package dev.teem.server.core.population.cap;

import dev.teem.content.Category;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/**
 * The record kept for a living creature that came from a spawner or a director: the caps that it counts against, and
 * its despawn state.
 */
public final class SpawnOrigin {
    public final Entity creature;
    public final CapTicket ticket;
    private final long spawnTick;
    public long idleSinceTick;

    /** Whether the random roll for an idle despawn has succeeded, so that only the visibility check remains. */
    public boolean idleDespawnRolled;

    // The content revision for which currentCategory is cached. The cache saves two look-ups a second.
    public int checkedRevision = -1;

    public @Nullable Category currentCategory;

    /**
     * Whether to test for an exceeded cap. Only a content reload lowers a cap, so the test runs on the first check and
     * after each reload, and repeats only while it finds an excess.
     */
    public boolean mayBeExcess;

    /** Whether the creature has died, been removed or been promoted. */
    public boolean ended;

    SpawnOrigin(Entity creature, CapTicket ticket, long spawnTick) {
        this.creature = creature;
        this.ticket = ticket;
        this.spawnTick = spawnTick;
        this.idleSinceTick = spawnTick;
    }

    /**
     * Returns whether the creature was loaded from disk. The save keeps its spawner, but not its spawn tick, rule or
     * category.
     */
    public boolean isRestored() {
        return ticket.rule.isEmpty();
    }

    /** Returns the tick on which the creature spawned. The value is meaningless if the creature {@link #isRestored}. */
    public long spawnTick() {
        return spawnTick;
    }

    /** Returns the name of the rule that spawned the creature, or "" if it was loaded from disk. */
    public String rule() {
        return ticket.rule;
    }

    public String category() {
        return ticket.category;
    }

    /** Returns the player whose ambient quota the creature counts against, or 0. */
    public long player() {
        return ticket.ambientQuota == null ? 0 : ticket.ambientQuota.player;
    }

    /** Returns the creature's spawner or director, or null if the spawner has been deleted. */
    public @Nullable SpawnSource source() {
        return ticket.quota == null ? null : ticket.quota.source;
    }

    /** Returns the player whose quota at the spawn source the creature uses, or 0. */
    public long quotaPlayer() {
        return ticket.quota == null ? 0 : ticket.quota.player;
    }
}
