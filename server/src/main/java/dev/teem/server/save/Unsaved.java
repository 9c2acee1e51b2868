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
final class Unsaved {
    /**
     * Everything that was unsaved at one moment, to be written in one commit.
     *
     * @param checkpoints how many checkpoints had been added by then
     */
    record Parcel(Layer layer, long tick, long checkpoints) {}

    private record Arrival(Checkpoint checkpoint, long nanos) {}

    private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    private final AtomicLong handedIn = new AtomicLong();
    private volatile long merged;
    private long mergedTick;

    private Layer gathering = new Layer();
    private Layer writing = new Layer();

    // When the oldest checkpoint of each write set was added, or null while that write set is empty.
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

    /**
     * Returns the writes to commit next, or null if there are none. Until {@link #noteWritten} is called, each result
     * includes the previous one.
     */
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

    /**
     * Returns a copy of the unsaved writes under a key or prefix. Call it before reading the disk, or a commit between
     * the two reads could be missed.
     */
    synchronized Layer under(Key prefix) {
        merge();
        var copy = new Layer();
        copy.addUnder(prefix, writing);
        copy.addUnder(prefix, gathering);
        return copy;
    }

    /** Returns how long the oldest unsaved checkpoint has waited. It takes no lock. */
    double lagSeconds() {
        var arrival = arrivals.peek();
        Long gathered = gatheringSinceNanos;
        Long written = writingSinceNanos;
        long now = System.nanoTime();
        long since = written != null ? written : gathered != null ? gathered : arrival != null ? arrival.nanos() : now;
        return (now - since) / 1e9;
    }
}
