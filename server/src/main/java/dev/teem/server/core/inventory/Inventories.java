package dev.teem.server.core.inventory;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;

/** The inventories of the players who are in memory. */
public final class Inventories {
    private static final int SEEN_ID_MASK = (1 << 20) - 1;

    private final Long2ObjectOpenHashMap<Inventory> byPlayer = new Long2ObjectOpenHashMap<>();

    /**
     * A bit set indexed by the low 20 bits of every player id that has had an inventory here. It never takes more than
     * 128 KiB.
     */
    private final BitSet seenIds = new BitSet(0);

    public Inventory of(long player) {
        return requireNonNull(byPlayer.get(player));
    }

    public void add(long player, Inventory inventory) {
        byPlayer.put(player, inventory);
        seenIds.set((int) player & SEEN_ID_MASK);
    }

    /** Returns false only if no player with this id has been in memory since the server started. */
    public boolean mayHaveSeen(long player) {
        return seenIds.get((int) player & SEEN_ID_MASK);
    }

    public void remove(long player) {
        byPlayer.remove(player);
    }
}
