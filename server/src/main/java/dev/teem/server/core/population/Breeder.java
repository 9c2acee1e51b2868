package dev.teem.server.core.population;

import dev.teem.server.core.entity.Entity;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A spawner or a director: something that asks for creatures, and keeps a lot for each room that it has. */
public abstract sealed class Breeder permits Spawner, Director {
    private final long id;
    private final String name;
    private final Ledger ledger = new Ledger();

    /** By player, or under 0 where there is just one. */
    final SortedMap<Long, Lot> lots = new TreeMap<>();

    Breeder(long id, String name) {
        this.id = id;
        this.name = name;
    }

    public long id() {
        return id;
    }

    /** Its name in its space. */
    public String name() {
        return name;
    }

    public Ledger ledger() {
        return ledger;
    }

    Lot lot(long player) {
        return lots.computeIfAbsent(player, unused -> new Lot(this, player));
    }

    /** The linked and living, wherever they have walked. */
    public int alive() {
        return lots.values().stream().mapToInt(lot -> lot.living.size()).sum();
    }

    public int queued() {
        return lots.values().stream().mapToInt(lot -> lot.queued).sum();
    }

    public List<Entity> creatures() {
        return lots.values().stream()
                .flatMap(lot -> lot.living.stream())
                .map(origin -> origin.creature)
                .toList();
    }

    /** The living that share one {@link #maxAlive} with a lot's. */
    int livingInRoomOf(Lot lot) {
        return lot.living.size();
    }

    /** The most that one lot may hold. */
    public abstract int maxAlive();

    /** Whether what it has queued may still be made. */
    abstract boolean isEnabled();
}
