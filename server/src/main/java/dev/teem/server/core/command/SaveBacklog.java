package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Journal;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;

/** Estimates the memory that changes hold until the disk has them, so that more changes can wait for a slow disk. */
final class SaveBacklog {
    /** What any saved change adds. */
    static final int CHANGE_BYTES = 256;
    /** What an edited chunk adds, packed and encoded. */
    static final int CHUNK_BYTES = 8 << 10;

    private final Clock clock;
    private final Journal journal;
    private final long maxBytes;

    // One entry in each for every tick that has added bytes, oldest first.
    private final LongArrayFIFOQueue ticks = new LongArrayFIFOQueue();
    private final LongArrayFIFOQueue bytesOfTicks = new LongArrayFIFOQueue();

    private long bytes;

    SaveBacklog(Clock clock, Journal journal, long maxBytes) {
        this.clock = clock;
        this.journal = journal;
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

    /** Returns whether new changes must wait. While the disk fails they are refused instead. */
    boolean mustWait() {
        return isFull() && journal.refusalToSave() == null;
    }

    private void dropSaved() {
        while (!ticks.isEmpty() && ticks.firstLong() <= journal.savedTick()) {
            ticks.dequeueLong();
            bytes -= bytesOfTicks.dequeueLong();
        }
    }
}
