package dev.teem.server.save;

import dev.teem.server.core.Checkpoint;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints that are not on the disk yet. Handing one in takes no lock; whichever other thread comes next merges
 * it by key. A record stays here until its commit has returned, so a read that looks here first is never stale.
 */
final class Unsaved {
    /**
     * All that was unsaved at one moment.
     *
     * @param checkpoints how many had been handed in by then
     */
    record Parcel(Layer layer, long tick, long checkpoints) {}

    private record Arrival(Checkpoint checkpoint, long nanos) {}

    private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    private final AtomicLong handedIn = new AtomicLong();
    private volatile long merged;
    private long mergedTick;

    private Layer gathering = new Layer();
    private Layer writing = new Layer();

    // When each layer's oldest checkpoint arrived; null while it has none.
    private volatile @Nullable Long gatheringSinceNanos;
    private volatile @Nullable Long writingSinceNanos;

    void add(Checkpoint checkpoint) {
        arrivals.add(new Arrival(checkpoint, System.nanoTime()));
        handedIn.incrementAndGet();
    }

    long handedIn() {
        return handedIn.get();
    }

    long unmerged() {
        return handedIn.get() - merged;
    }

    synchronized void merge() {
        for (Arrival arrival; (arrival = arrivals.peek()) != null; arrivals.remove()) {
            if (gatheringSinceNanos == null) {
                gatheringSinceNanos = arrival.nanos();
            }
            arrival.checkpoint().writes().forEach(write -> Shelf.file(write, gathering));
            mergedTick = arrival.checkpoint().tick();
            merged = merged + 1;
        }
    }

    /** What the writer is to commit, or null. Until {@link #noteWritten}, each parcel includes the one before. */
    synchronized @Nullable Parcel take() {
        merge();
        if (writingSinceNanos == null) {
            if (gatheringSinceNanos == null) {
                return null;
            }
            writing = gathering;
            writingSinceNanos = gatheringSinceNanos;
        } else {
            writing.add(gathering);
        }
        gathering = new Layer();
        gatheringSinceNanos = null;
        return new Parcel(writing, mergedTick, merged);
    }

    synchronized void noteWritten() {
        writing = new Layer();
        writingSinceNanos = null;
    }

    /** A copy of what is unsaved under a key or prefix. Take it before reading the disk, or a commit may slip between. */
    synchronized Layer under(Key prefix) {
        merge();
        var copy = new Layer();
        copy.addUnder(prefix, writing);
        copy.addUnder(prefix, gathering);
        return copy;
    }

    /** How long the oldest unsaved checkpoint has waited. It takes no lock. */
    double lagSeconds() {
        var arrival = arrivals.peek();
        Long gathered = gatheringSinceNanos;
        Long written = writingSinceNanos;
        long now = System.nanoTime();
        long since = written != null ? written : gathered != null ? gathered : arrival != null ? arrival.nanos() : now;
        return (now - since) / 1e9;
    }
}
