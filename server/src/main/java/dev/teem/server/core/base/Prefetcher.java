package dev.teem.server.core.base;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Prefetches list elements into the CPU cache, for which Java has no instruction. It changes no result.
 *
 * <p>A tick spends most of its time waiting for memory, and the work for one creature or client is too long for the
 * processor to start fetching the next one's data. This class first reads a few fields of a group of elements, in a
 * loop so short that the cache misses overlap.
 */
public final class Prefetcher<T> {
    private static final int GROUP_SIZE = 32;

    private final List<ToLongFunction<? super T>> passes;

    @SuppressWarnings("UnusedVariable") // Without this field the JIT compiler would remove the reads.
    private long sink;

    /** The function must read some numbers that the work will need, return their sum, and change nothing. */
    public Prefetcher(ToLongFunction<? super T> prefetch) {
        this(List.of(prefetch));
    }

    /**
     * Each function is applied to the whole group before the next. A long chain of references needs several passes,
     * which each start from what the last has fetched.
     */
    public Prefetcher(List<ToLongFunction<? super T>> passes) {
        this.passes = passes;
    }

    public void forEach(List<? extends T> things, Consumer<? super T> work) {
        for (int i = 0; i < things.size(); i++) {
            work.accept(get(things, i));
        }
    }

    /** Returns an element, and prefetches its group if it is the group's first. Call it with consecutive indexes. */
    public T get(List<? extends T> things, int index) {
        if (index % GROUP_SIZE == 0) {
            long sum = 0;
            int end = Math.min(things.size(), index + GROUP_SIZE);
            for (var pass : passes) {
                for (int i = index; i < end; i++) {
                    sum += pass.applyAsLong(things.get(i));
                }
            }
            sink = sum;
        }
        return things.get(index);
    }
}
