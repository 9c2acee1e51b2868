package dev.teem.server.core.population.cap;

import dev.teem.content.Category;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Shares one space's ambient creatures (the unsaved background population) fairly between its players. Each such
 * creature counts against one nearby player's quota, which is that player's room under the {@code per_player} cap. This
 * class chooses the player, and when a cap that all players share is nearly full, it keeps the remaining room for
 * players who have fewer creatures.
 */
public final class AmbientQuotaBalancer {
    private static final double NEWCOMER_SECONDS = 2;

    private final Clock clock;
    private final Interest interest;

    /**
     * A quota is kept after its player leaves, for as long as creatures count against it, so that rejoining does not
     * reset the count.
     */
    private final Long2ObjectLinkedOpenHashMap<PlayerAmbientQuota> byPlayer = new Long2ObjectLinkedOpenHashMap<>(2);

    public AmbientQuotaBalancer(Clock clock, Interest interest) {
        this.clock = clock;
        this.interest = interest;
    }

    /** Returns a subscribed player's quota, and creates it if it is missing. */
    public PlayerAmbientQuota quotaFor(Subscriber player) {
        var ambientQuota = byPlayer.computeIfAbsent(
                player.id(),
                (long id) -> new PlayerAmbientQuota(id, clock.now() + clock.secondsToTicks(NEWCOMER_SECONDS)));
        ambientQuota.subscriber = player;
        return ambientQuota;
    }

    /** Returns the quota of the nearest subscribed player within the distance who has room in the category, or null. */
    public @Nullable PlayerAmbientQuota nearestWithRoom(Position point, double maxDistance, Category category) {
        for (var player : interest.within(point, maxDistance)) {
            if (player.scope() != null && quotaFor(player).count(category.name()) < category.perPlayer()) {
                return quotaFor(player);
            }
        }
        return null;
    }

    /**
     * Returns whether this player must leave the remaining room under a shared cap to others. That is so when all of
     * the room is needed to bring players who have demand and fewer creatures level with this player.
     *
     * @param category null for the cap on all ambient creatures
     */
    boolean mustYield(PlayerAmbientQuota ambientQuota, @Nullable String category, long room) {
        int own = ambientQuota.count(category);
        if (room > (long) own * byPlayer.size()) {
            return false;
        }
        long roomOwedToOthers = 0;
        for (var other : byPlayer.values()) {
            if (other.subscriber != null && other.count(category) < own && other.hasDemand(category, clock.now())) {
                roomOwedToOthers += own - other.count(category);
            }
        }
        return roomOwedToOthers >= room;
    }

    public void onPlayerLeft(long player) {
        var ambientQuota = byPlayer.get(player);
        if (ambientQuota != null) {
            ambientQuota.subscriber = null;
            dropIfUnused(ambientQuota);
        }
    }

    void dropIfUnused(PlayerAmbientQuota ambientQuota) {
        if (ambientQuota.subscriber == null && ambientQuota.count(null) == 0) {
            byPlayer.remove(ambientQuota.player);
        }
    }

    /** Returns the highest count that any player has in a category. */
    int largest(String category) {
        return byPlayer.values().stream()
                .mapToInt(ambientQuota -> ambientQuota.count(category))
                .max()
                .orElse(0);
    }
}
