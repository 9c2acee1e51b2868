package dev.teem.server.core.population;

import dev.teem.content.Category;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Which player each ambient creature of a space counts against, and who goes first under a scarce cap. */
final class Shares {
    private static final double NEWCOMER_SECONDS = 2;

    private final Clock clock;
    private final Interest interest;

    /** A share outlasts its player's visit while creatures count against it, so that rejoining gains nothing. */
    private final Long2ObjectLinkedOpenHashMap<Share> byPlayer = new Long2ObjectLinkedOpenHashMap<>(2);

    Shares(Clock clock, Interest interest) {
        this.clock = clock;
        this.interest = interest;
    }

    Share of(Subscriber player) {
        var share = byPlayer.computeIfAbsent(
                player.id(), (long id) -> new Share(id, clock.now() + clock.seconds(NEWCOMER_SECONDS)));
        share.subscriber = player;
        return share;
    }

    /** The share of the nearest subscribed player within so many blocks who has room, or null. */
    @Nullable
    Share nearestWithRoom(Position point, double blocks, Category category) {
        for (var player : interest.within(point, blocks)) {
            if (player.scope() != null && of(player).count(category.name()) < category.perPlayer()) {
                return of(player);
            }
        }
        return null;
    }

    /**
     * Whether the room left under a shared cap is needed to bring the asking players who have fewer level with this one.
     *
     * @param category null for the cap on all ambient creatures
     */
    boolean mustYield(Share share, @Nullable String category, long room) {
        int own = share.count(category);
        if (room > (long) own * byPlayer.size()) {
            return false;
        }
        long owed = 0;
        for (var other : byPlayer.values()) {
            if (other.subscriber != null && other.count(category) < own && other.isAsking(category, clock.now())) {
                owed += own - other.count(category);
            }
        }
        return owed >= room;
    }

    void notePlayerLeft(long player) {
        var share = byPlayer.get(player);
        if (share != null) {
            share.subscriber = null;
            dropIfUnused(share);
        }
    }

    void dropIfUnused(Share share) {
        if (share.subscriber == null && share.count(null) == 0) {
            byPlayer.remove(share.player);
        }
    }

    int largest(String category) {
        return byPlayer.values().stream()
                .mapToInt(share -> share.count(category))
                .max()
                .orElse(0);
    }
}
