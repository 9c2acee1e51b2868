package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;

/**
 * Applies backpressure when the disk is slow. It estimates the memory that unsaved changes hold, and tells new changes
 * to wait while that is at its limit.
 */
public final class SaveBacklog {
    /** The estimated memory of any change to saved state. */
    static final int CHANGE_BYTES = 256;
    /** The estimated memory of an edited chunk, packed and encoded. */
    public static final int CHUNK_BYTES = 8 << 10;

    private final Clock clock;
    private final DirtyTracker dirtyTracker;
    private final long maxBytes;

    // These parallel queues have one entry for every unsaved tick that added bytes, oldest first.
    private final LongArrayFIFOQueue ticks = new LongArrayFIFOQueue();
    private final LongArrayFIFOQueue bytesOfTicks = new LongArrayFIFOQueue();

    private long bytes;

    SaveBacklog(Clock clock, DirtyTracker dirtyTracker, long maxBytes) {
        this.clock = clock;
        this.dirtyTracker = dirtyTracker;
        this.maxBytes = maxBytes;
    }

    void add(long added) {
        dropSaved();
        if (added == 0) {
            return;
        }
        bytes += added;
        if (!ticks.isEmpty() && ticks.lastLong() == clock.now()) {
            bytesOfTicks.enqueue(bytesOfTicks.dequeueLastLong() + added);
        } else {
            ticks.enqueue(clock.now());
            bytesOfTicks.enqueue(added);
        }
    }

    boolean isFull() {
        dropSaved();
        return bytes >= maxBytes;
    }

    /** Returns whether new changes must wait. While the disk is failing they do not wait, but are refused. */
    boolean mustWait() {
        return isFull() && dirtyTracker.saveRefusal() == null;
    }

    private void dropSaved() {
        while (!ticks.isEmpty() && ticks.firstLong() <= dirtyTracker.savedTick()) {
            ticks.dequeueLong();
            bytes -= bytesOfTicks.dequeueLong();
        }
    }
}
