package dev.teem.server.save;

import dev.teem.server.core.Checkpoint;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Holds the checkpoints that are not on disk yet. The tick thread adds a checkpoint without taking a lock, and the next
 * thread that reads or commits merges it by key. A record stays here until its commit has returned, so a read that
 * looks here before the disk is never stale.
 */
final class WriteBehindBuffer {
    /**
     * Everything that was unsaved at one moment, to be written in one commit.
     *
     * @param checkpoints how many checkpoints had been added by then
     */
    record PendingCommit(WriteSet writeSet, long tick, long checkpoints) {}

    private record QueuedCheckpoint(Checkpoint checkpoint, long nanos) {}

    private final Queue<QueuedCheckpoint> queue = new ConcurrentLinkedQueue<>();
    private final AtomicLong submittedCount = new AtomicLong();
    private volatile long mergedCount;
    private long mergedTick;

    private WriteSet gathering = new WriteSet();
    private WriteSet writing = new WriteSet();

    // When the oldest checkpoint of each write set was added, or null while that write set is empty.
    private volatile @Nullable Long gatheringSinceNanos;
    private volatile @Nullable Long writingSinceNanos;

    void add(Checkpoint checkpoint) {
        queue.add(new QueuedCheckpoint(checkpoint, System.nanoTime()));
        submittedCount.incrementAndGet();
    }

    long submittedCount() {
        return submittedCount.get();
    }

    long unmergedCount() {
        return submittedCount.get() - mergedCount;
    }

    synchronized void merge() {
        for (QueuedCheckpoint queued; (queued = queue.peek()) != null; queue.remove()) {
            if (gatheringSinceNanos == null) {
                gatheringSinceNanos = queued.nanos();
            }
            queued.checkpoint().writes().forEach(write -> RecordType.addWrite(write, gathering));
            mergedTick = queued.checkpoint().tick();
            mergedCount = mergedCount + 1;
        }
    }

    /**
     * Returns the writes to commit next, or null if there are none. Until {@link #onCommitted} is called, each result
     * includes the previous one.
     */
    synchronized @Nullable PendingCommit take() {
        merge();
        if (writingSinceNanos == null) {
            if (gatheringSinceNanos == null) {
                return null;
            }
            writing = gathering;
            writingSinceNanos = gatheringSinceNanos;
        } else {
            writing.merge(gathering);
        }
        gathering = new WriteSet();
        gatheringSinceNanos = null;
        return new PendingCommit(writing, mergedTick, mergedCount);
    }

    synchronized void onCommitted() {
        writing = new WriteSet();
        writingSinceNanos = null;
    }

    /**
     * Returns a copy of the unsaved writes under a key or prefix. Call it before reading the disk, or a commit between
     * the two reads could be missed.
     */
    synchronized WriteSet snapshotOf(RecordKey prefix) {
        merge();
        var copy = new WriteSet();
        copy.mergePrefix(prefix, writing);
        copy.mergePrefix(prefix, gathering);
        return copy;
    }

    /** Returns how long the oldest unsaved checkpoint has waited. It takes no lock. */
    double lagSeconds() {
        var queued = queue.peek();
        Long gathered = gatheringSinceNanos;
        Long written = writingSinceNanos;
        long now = System.nanoTime();
        long since = written != null ? written : gathered != null ? gathered : queued != null ? queued.nanos() : now;
        return (now - since) / 1e9;
    }
}
