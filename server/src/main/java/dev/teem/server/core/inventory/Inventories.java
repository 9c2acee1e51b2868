package dev.teem.server.core.inventory;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** The inventories of the players who are in one space. An inventory comes and goes with its player. */
public final class Inventories {
    private final Long2ObjectOpenHashMap<Inventory> byPlayer = new Long2ObjectOpenHashMap<>(2);

    public Inventory of(long player) {
        return requireNonNull(byPlayer.get(player));
    }

    public void add(long player, Inventory inventory) {
        byPlayer.put(player, inventory);
    }

    public Inventory remove(long player) {
        return requireNonNull(byPlayer.remove(player));
    }
}
