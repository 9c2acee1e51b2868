package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Refusal;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the batch keys used in the last hour of world time, across restarts. A host (the studio's game logic) gives
 * a batch (a list of commands) a key so that the batch runs only once, however often it is sent.
 *
 * <p>Each key is kept in memory as a hash, at about 45 bytes a key, so a new key never waits for the disk. The results
 * stay on disk until a retry asks for them.
 */
public final class BatchKeys {
    private static final int RETENTION_SECONDS = 3600;
    private static final int MAX_KEYS = 500_000;
    private static final int MAX_COMMANDS = 5_000_000;
    private static final int MAX_EXPIRIES_PER_TICK = 1024;
    private static final int ERASE_HEAP_BYTES = 256;

    private final Clock clock;
    private final DirtyTracker dirtyTracker;
    private final SaveBacklog backlog;
    private final Long2IntOpenHashMap resultBytesByHash = new Long2IntOpenHashMap();
    /** How many retries are waiting for each key's results. A key with waiting retries does not expire. */
    private final Long2IntOpenHashMap retriesByHash = new Long2IntOpenHashMap();

    // These parallel queues have one entry for every key, oldest first.
    private final LongArrayFIFOQueue hashes = new LongArrayFIFOQueue();
    private final LongArrayFIFOQueue ticks = new LongArrayFIFOQueue();
    private final IntArrayFIFOQueue commandCounts = new IntArrayFIFOQueue();

    private long commands;

    BatchKeys(Clock clock, DirtyTracker dirtyTracker, SaveBacklog backlog) {
        this.clock = clock;
        this.dirtyTracker = dirtyTracker;
        this.backlog = backlog;
    }

    /** Adds a key that was read from disk. Keys must be added in tick order. */
    public void restore(SavedBatchKey key) {
        resultBytesByHash.put(key.hash(), key.resultBytes());
        hashes.enqueue(key.hash());
        ticks.enqueue(key.tick());
        commandCounts.enqueue(key.commands());
        commands += key.commands();
    }

    /**
     * Returns why no new key can be accepted now, or null. Old keys are never evicted to make room, since a retry would
     * then run twice.
     */
    @Nullable
    Refusal newKeyRefusal() {
        return hashes.size() < MAX_KEYS && commands < MAX_COMMANDS
                ? dirtyTracker.saveRefusal()
                : Refusal.limit("Within an hour, batches with a key are limited to " + MAX_KEYS
                        + ", and their commands to " + MAX_COMMANDS + ".");
    }

    void remember(String key, List<Result> results, int resultBytes) {
        var saved = new SavedBatchKey(SavedBatchKey.hashOf(key), clock.now(), results.size(), resultBytes);
        restore(saved);
        dirtyTracker.put(saved);
        dirtyTracker.put(new SavedBatch(key, clock.now(), results));
    }

    boolean contains(long hash) {
        return resultBytesByHash.containsKey(hash);
    }

    int resultBytes(long hash) {
        return resultBytesByHash.get(hash);
    }

    /** Keeps a key and its results until {@link #unpin}. */
    void pin(long hash) {
        retriesByHash.addTo(hash, 1);
    }

    void unpin(long hash) {
        if (retriesByHash.addTo(hash, -1) == 1) {
            retriesByHash.remove(hash);
        }
    }

    /**
     * Returns whether this key is past its expiry and kept only by a pin. It must not be pinned again, or endless
     * retries would stop all expiry.
     */
    boolean isOverdue(long hash) {
        return isOldestDue() && hashes.firstLong() == hash && retriesByHash.containsKey(hash);
    }

    /** Forgets and erases some of the keys whose hour has passed. It pauses while the disk is behind. */
    void expire() {
        for (int left = MAX_EXPIRIES_PER_TICK; left > 0 && isOldestDue(); left--) {
            if (retriesByHash.containsKey(hashes.firstLong()) || backlog.isFull()) {
                return;
            }
            long hash = hashes.dequeueLong();
            var key = new SavedBatchKey(
                    hash, ticks.dequeueLong(), commandCounts.dequeueInt(), resultBytesByHash.remove(hash));
            commands -= key.commands();
            dirtyTracker.erase(key);
            backlog.add(ERASE_HEAP_BYTES);
        }
    }

    private boolean isOldestDue() {
        return !ticks.isEmpty() && clock.hasPassed(ticks.firstLong(), RETENTION_SECONDS);
    }
}
