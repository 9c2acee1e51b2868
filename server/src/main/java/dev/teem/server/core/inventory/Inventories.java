package dev.teem.server.core.inventory;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** The inventories of the players who are in memory. */
public final class Inventories {
    private final Long2ObjectOpenHashMap<Inventory> byPlayer = new Long2ObjectOpenHashMap<>();

    public Inventory of(long player) {
        return requireNonNull(byPlayer.get(player));
    }

    public void add(long player, Inventory inventory) {
        byPlayer.put(player, inventory);
    }

    public void remove(long player) {
        byPlayer.remove(player);
    }
}
