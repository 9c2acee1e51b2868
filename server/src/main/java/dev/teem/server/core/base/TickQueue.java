package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Things that wait for a tick. They come out by tick, and within a tick in the order in which they went in. Nothing is
 * ever cancelled: an owner that changes its mind notes the tick that it wants, and ignores an entry for another.
 */
public final class TickQueue<T> {
    private final Long2ObjectOpenHashMap<ArrayDeque<T>> byTick = new Long2ObjectOpenHashMap<>(2);
    private final LongHeapPriorityQueue ticks = new LongHeapPriorityQueue();
    private @Nullable ArrayDeque<T> earliest;
    private @Nullable ArrayDeque<T> spare;
    private long polledTick;

    public void add(long tick, T thing) {
        var waiting = byTick.get(tick);
        if (waiting == null) {
            waiting = spare == null ? new ArrayDeque<>(2) : spare;
            spare = null;
            byTick.put(tick, waiting);
            ticks.enqueue(tick);
            earliest = byTick.get(ticks.firstLong());
        }
        waiting.add(thing);
    }

    /** Takes the next thing that is due at or before a tick, or gives null. */
    public @Nullable T poll(long now) {
        var waiting = earliest;
        if (waiting == null || ticks.firstLong() > now) {
            return null;
        }
        polledTick = ticks.firstLong();
        T thing = waiting.remove();
        if (waiting.isEmpty()) {
            spare = byTick.remove(ticks.dequeueLong());
            earliest = ticks.isEmpty() ? null : byTick.get(ticks.firstLong());
        }
        return thing;
    }

    /** The tick for which the thing last polled was waiting. */
    public long polledTick() {
        return polledTick;
    }

    public boolean isEmpty() {
        return earliest == null;
    }
}
