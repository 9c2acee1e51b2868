package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Things that wait for a tick. They come out by tick, and within a tick in the order in which they went in. Nothing is
 * ever cancelled: an owner that changes its mind notes the tick that it wants, and ignores an entry for another.
 */
public final class TickQueue<T> {
    /** Those of one tick. */
    private static final class Due<T> {
        final List<T> things = new ArrayList<>(2);
        int taken;
    }

    private final @Nullable Lookahead<T> lookahead;
    private final Long2ObjectOpenHashMap<Due<T>> byTick = new Long2ObjectOpenHashMap<>(2);
    private final LongHeapPriorityQueue ticks = new LongHeapPriorityQueue();
    private @Nullable Due<T> earliest;
    private @Nullable Due<T> spare;
    private long polledTick;

    public TickQueue() {
        lookahead = null;
    }

    /** For a queue that gives hundreds of things a tick; see {@link Lookahead}. */
    public TickQueue(ToLongFunction<T> glance) {
        lookahead = new Lookahead<>(glance);
    }

    public void add(long tick, T thing) {
        var waiting = byTick.get(tick);
        if (waiting == null) {
            waiting = spare == null ? new Due<>() : spare;
            spare = null;
            byTick.put(tick, waiting);
            ticks.enqueue(tick);
            earliest = byTick.get(ticks.firstLong());
        }
        waiting.things.add(thing);
    }

    /** Takes the next thing that is due at or before a tick, or gives null. */
    public @Nullable T poll(long now) {
        var waiting = earliest;
        if (waiting == null || ticks.firstLong() > now) {
            return null;
        }
        polledTick = ticks.firstLong();
        int next = waiting.taken++;
        T thing = lookahead == null ? waiting.things.get(next) : lookahead.get(waiting.things, next);
        if (waiting.taken == waiting.things.size()) {
            waiting.things.clear();
            waiting.taken = 0;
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
