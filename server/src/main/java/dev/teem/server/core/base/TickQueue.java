package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A timer queue of items that are each due on some tick. Items come out in tick order, and within a tick in insertion
 * order.
 *
 * <p>Entries cannot be cancelled. To reschedule an item, its owner stores the tick that it now wants and ignores
 * entries for any other tick. A queue with a {@link Filter} also removes such stale entries whenever it has doubled in
 * size, so they cannot pile up.
 */
public final class TickQueue<T> {
    /**
     * Decides whether an entry is still valid. A sweep removes the invalid entries, and also duplicates of an item
     * within one tick.
     */
    public interface Filter<T> {
        boolean isWanted(T thing, long tick);
    }

    private static final int MIN_SWEEP_SIZE = 64;

    /** The items that are due on one tick. */
    private static final class Bucket<T> {
        final List<T> items = new ArrayList<>(2);
        int taken;
    }

    private final @Nullable Prefetcher<T> prefetcher;
    private final Long2ObjectOpenHashMap<Bucket<T>> byTick = new Long2ObjectOpenHashMap<>(2);
    private final LongHeapPriorityQueue ticks = new LongHeapPriorityQueue();
    private @Nullable Bucket<T> earliest;
    private @Nullable Bucket<T> spare;
    private final @Nullable Filter<T> filter;
    private long polledTick;
    private int size;
    private int sweepSize = MIN_SWEEP_SIZE;

    public TickQueue() {
        this.prefetcher = null;
        this.filter = null;
    }

    /** Creates a queue that prefetches its items, which pays off at hundreds of items a tick. See {@link Prefetcher}. */
    public TickQueue(ToLongFunction<T> prefetch) {
        this(prefetch, null);
    }

    public TickQueue(ToLongFunction<T> prefetch, @Nullable Filter<T> filter) {
        this(new Prefetcher<>(prefetch), filter);
    }

    public TickQueue(@Nullable Prefetcher<T> prefetcher, @Nullable Filter<T> filter) {
        this.prefetcher = prefetcher;
        this.filter = filter;
    }

    /** Returns a queue that periodically removes the entries that the filter rejects. */
    public static <T> TickQueue<T> withFilter(Filter<T> filter) {
        return new TickQueue<>((Prefetcher<T>) null, filter);
    }

    public void add(long tick, T thing) {
        if (filter != null && size >= sweepSize) {
            sweep(filter);
        }
        size++;
        var waiting = byTick.get(tick);
        if (waiting == null) {
            waiting = spare == null ? new Bucket<>() : spare;
            spare = null;
            byTick.put(tick, waiting);
            ticks.enqueue(tick);
            earliest = byTick.get(ticks.firstLong());
        }
        waiting.items.add(thing);
    }

    /** Removes the entries that a filter rejects, now. It visits every entry. */
    public void sweep(Filter<T> wanted) {
        ticks.clear();
        for (long tick : byTick.keySet().toLongArray()) {
            var waiting = byTick.get(tick);
            if (waiting.taken == 0) { // A tick that is being polled is left alone.
                var seen = new HashSet<T>();
                size -= waiting.items.size();
                waiting.items.removeIf(thing -> !wanted.isWanted(thing, tick) || !seen.add(thing));
                size += waiting.items.size();
            }
            if (waiting.items.isEmpty()) {
                byTick.remove(tick);
            } else {
                ticks.enqueue(tick);
            }
        }
        earliest = ticks.isEmpty() ? null : byTick.get(ticks.firstLong());
        sweepSize = Math.max(MIN_SWEEP_SIZE, 2 * size);
    }

    /** Removes and returns the next item that is due at or before {@code now}, or returns null if there is none. */
    public @Nullable T poll(long now) {
        var waiting = earliest;
        if (waiting == null || ticks.firstLong() > now) {
            return null;
        }
        polledTick = ticks.firstLong();
        size--;
        int next = waiting.taken++;
        T thing = prefetcher == null ? waiting.items.get(next) : prefetcher.get(waiting.items, next);
        if (waiting.taken == waiting.items.size()) {
            waiting.items.clear();
            waiting.taken = 0;
            spare = byTick.remove(ticks.dequeueLong());
            earliest = ticks.isEmpty() ? null : byTick.get(ticks.firstLong());
        }
        return thing;
    }

    /** Returns the tick on which the last polled item was due. */
    public long polledTick() {
        return polledTick;
    }

    /** Returns the number of entries, including stale ones. */
    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return earliest == null;
    }
}
