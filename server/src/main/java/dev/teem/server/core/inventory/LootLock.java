package dev.teem.server.core.inventory;

import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.Arrays;

/** Keeps a drop for some players and their pets until a given tick. The drops of one death share one lock. */
public final class LootLock {
    /** The most ids that a host may list in one lock. */
    public static final int MAX_PLAYERS = 1024;

    private final long[] sortedPlayers;
    private final long endTick;

    /** Creates a lock that no longer holds on {@code endTick}. An id that is not a player's admits nobody. */
    public LootLock(LongCollection players, long endTick) {
        this.sortedPlayers = players.toLongArray();
        this.endTick = endTick;
        Arrays.sort(sortedPlayers);
    }

    boolean admits(Entity taker, long now) {
        long player = taker.isPlayer() ? taker.id() : taker.owner();
        return now >= endTick || (player != 0 && Arrays.binarySearch(sortedPlayers, player) >= 0);
    }

    long endTick() {
        return endTick;
    }
}
