package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.function.Consumer;

/**
 * Tracks which saved records are being loaded, so that each is requested only once. It also remembers for a few seconds
 * which records turned out not to exist.
 */
public final class Lookups<K> {
    private static final int REMEMBERED_SECONDS = 5;
    /**
     * This is more keys than one batch can name. The oldest missing keys are forgotten first, and are requested again
     * if needed.
     */
    private static final int MAX_REMEMBERED = 32_768;

    private final Clock clock;
    private final Consumer<Load> loads;
    private final Object2LongLinkedOpenHashMap<K> askedOn = new Object2LongLinkedOpenHashMap<>();
    private final Object2LongLinkedOpenHashMap<K> missedOn = new Object2LongLinkedOpenHashMap<>();

    public Lookups(Clock clock, Consumer<Load> loads) {
        this.clock = clock;
        this.loads = loads;
    }

    /**
     * Returns true if the record is known not to exist. Otherwise requests the load, unless it is already in progress.
     */
    public boolean isMissing(K key, Load load) {
        if (missedOn.containsKey(key)) {
            noteMissing(key);
            return true;
        }
        if (!askedOn.containsKey(key)) {
            askedOn.put(key, clock.now());
            loads.accept(load);
        }
        return false;
    }

    /**
     * Records that the disk has answered. Returns false if the answer is stale, because the record was created in
     * memory meanwhile.
     */
    public boolean takeAnswer(K key) {
        boolean asked = askedOn.containsKey(key);
        askedOn.removeLong(key);
        return asked;
    }

    public void noteMissing(K key) {
        missedOn.putAndMoveToLast(key, clock.now());
        if (missedOn.size() > MAX_REMEMBERED) {
            missedOn.removeFirstLong();
        }
    }

    /** Records that the record is now in memory, which makes any load in progress stale. */
    public void notePresent(K key) {
        askedOn.removeLong(key);
        missedOn.removeLong(key);
    }

    public void expire() {
        while (!missedOn.isEmpty() && clock.hasPassed(missedOn.getLong(missedOn.firstKey()), REMEMBERED_SECONDS)) {
            missedOn.removeFirstLong();
        }
    }
}
