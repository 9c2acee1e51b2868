package dev.teem.server.core.population.cap;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Category;
import dev.teem.content.Cell;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.interest.Subscriber;
import org.jspecify.annotations.Nullable;

/**
 * The record kept for a living creature that came from a spawner or a director (a sender of waves): the caps (limits on
 * the number of creatures) that it counts against, and its despawn state.
 */
public final class SpawnOrigin {
    private final Entity creature;
    final CapTicket ticket;
    private final long spawnTick;
    private long idleSinceTick;
    private boolean idleDespawnRolled;

    /** The content revision for which {@link #currentCategory} is cached. The cache saves two look-ups a second. */
    private int checkedRevision = -1;

    private @Nullable Category currentCategory;

    /**
     * Whether to test for an exceeded cap. Only a content reload or a host lowers a cap, so the test runs on the first
     * check and after each such change, and repeats only while it finds an excess.
     */
    boolean mayBeExcess;

    boolean ended;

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

    /** Returns the id of the first member of the creature's herd. It is meaningless if the creature {@link #isRestored}. */
    public long firstIdOfHerd() {
        return creature.id() - ticket.herdOffset;
    }

    public void setFirstIdOfHerd(long id) {
        ticket.herdOffset = Math.toIntExact(creature.id() - id);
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

    public Entity creature() {
        return creature;
    }

    public SpawnPolicy policy() {
        return ticket.policy;
    }

    /** Returns the listed spawn point that the creature occupies, or null. */
    public @Nullable Cell point() {
        return ticket.point;
    }

    /** Returns the player whose ambient quota the creature counts against, if that player is in the space and has subscribed. */
    public @Nullable Subscriber subscriber() {
        return ticket.ambientQuota == null ? null : ticket.ambientQuota.subscriber;
    }

    /** Returns whether the creature has died, been removed or been promoted. */
    public boolean hasEnded() {
        return ended;
    }

    /** Starts the creature's respawn delay in its quota. Call this only while it has a {@link #source}. */
    public void startRespawnDelay(long dueTick) {
        var quota = requireNonNull(ticket.quota);
        quota.addRespawnDelay(new RespawnDelay(dueTick, quota.player(), ticket.point));
    }

    /** Returns the creature's category in the current content, or null if a reload has removed the category or the archetype. */
    public @Nullable Category currentCategory(ContentHolder contentHolder) {
        if (checkedRevision != contentHolder.revision()) {
            var content = contentHolder.content();
            mayBeExcess = true;
            checkedRevision = contentHolder.revision();
            boolean archetypeExists = content.archetypes().containsKey(creature.type());
            currentCategory = archetypeExists ? content.categories().get(ticket.category) : null;
        }
        return currentCategory;
    }

    /** Returns for how many ticks the creature has been idle: not near a player, not busy and not found in view. */
    public long idleTicks(long now) {
        return now - idleSinceTick;
    }

    /** Records a tick on which the creature was not idle. */
    public void restartIdleTime(long tick) {
        idleSinceTick = Math.max(idleSinceTick, tick);
    }

    /** Returns whether the random roll for an idle despawn has succeeded, so that only the visibility check remains. */
    public boolean isMarkedForIdleDespawn() {
        return idleDespawnRolled;
    }

    public void markForIdleDespawn() {
        idleDespawnRolled = true;
    }

    public void cancelIdleDespawn() {
        idleDespawnRolled = false;
    }
}
