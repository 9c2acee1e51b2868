package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.Object2LongLinkedOpenHashMap;
import java.util.function.Consumer;

/**
 * Tracks which saved records are being loaded, so that each is requested only once. It also remembers for a few seconds
 * which records turned out not to exist.
 */
public final class PendingLoadCache<K> {
    private static final int REMEMBERED_SECONDS = 5;
    /**
     * This is more keys than one batch can name. The oldest missing keys are forgotten first, and are requested again
     * if needed.
     */
    private static final int MAX_REMEMBERED = 32_768;

    private final Clock clock;
    private final Consumer<LoadRequest> loads;
    private final Object2LongLinkedOpenHashMap<K> requestedOnTick = new Object2LongLinkedOpenHashMap<>();
    private final Object2LongLinkedOpenHashMap<K> missingOnTick = new Object2LongLinkedOpenHashMap<>();

    public PendingLoadCache(Clock clock, Consumer<LoadRequest> loads) {
        this.clock = clock;
        this.loads = loads;
    }

    /**
     * Returns true if the record is known not to exist. Otherwise requests the load, unless it is already in progress.
     */
    public boolean isMissingElseRequest(K key, LoadRequest load) {
        if (missingOnTick.containsKey(key)) {
            markMissing(key);
            return true;
        }
        if (!requestedOnTick.containsKey(key)) {
            requestedOnTick.put(key, clock.now());
            loads.accept(load);
        }
        return false;
    }

    /**
     * Records that the disk has answered. Returns false if the answer is stale, because the record was created in
     * memory meanwhile.
     */
    public boolean completeLoad(K key) {
        boolean asked = requestedOnTick.containsKey(key);
        requestedOnTick.removeLong(key);
        return asked;
    }

    public void markMissing(K key) {
        missingOnTick.putAndMoveToLast(key, clock.now());
        if (missingOnTick.size() > MAX_REMEMBERED) {
            missingOnTick.removeFirstLong();
        }
    }

    /** Records that the record is now in memory, which makes any load in progress stale. */
    public void markPresent(K key) {
        requestedOnTick.removeLong(key);
        missingOnTick.removeLong(key);
    }

    public void expire() {
        while (!missingOnTick.isEmpty()
                && clock.hasPassed(missingOnTick.getLong(missingOnTick.firstKey()), REMEMBERED_SECONDS)) {
            missingOnTick.removeFirstLong();
        }
    }
}
