package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.function.Consumer;

/** Remembers which records have been asked of the disk, and for a few seconds which it did not have. */
public final class Lookups<K> {
    private static final int REMEMBERED_SECONDS = 5;
    /** This is more than one batch can ask about. The oldest are forgotten first, and are then asked for again. */
    private static final int MAX_REMEMBERED = 32_768;

    private final Clock clock;
    private final Consumer<Load> loads;
    private final Object2LongLinkedOpenHashMap<K> askedOn = new Object2LongLinkedOpenHashMap<>();
    private final Object2LongLinkedOpenHashMap<K> missedOn = new Object2LongLinkedOpenHashMap<>();

    public Lookups(Clock clock, Consumer<Load> loads) {
        this.clock = clock;
        this.loads = loads;
    }

    /** Says whether the record is known not to exist. Otherwise it is asked for, once. */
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

    /** Notes an answer, and says whether it is still of use: a record that was made meanwhile outranks it. */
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

    /** The record is in memory now. */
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
