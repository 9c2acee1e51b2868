package dev.teem.server.core.base;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Prefetching, for which Java has no instruction. A tick spends most of its time waiting for memory, and the work for one
 * creature or client is too long for the processor to begin fetching the next's. So a group of them is first glanced at,
 * in a loop so short that their fetches overlap. It changes no result.
 */
public final class Lookahead<T> {
    private static final int GROUP = 32;

    private final ToLongFunction<? super T> glance;

    @SuppressWarnings("UnusedVariable") // Without it the compiler would drop the reads.
    private long seen;

    /** A glance reads some numbers that the work will need, adds them up, and must change nothing. */
    public Lookahead(ToLongFunction<? super T> glance) {
        this.glance = glance;
    }

    public void forEach(List<? extends T> things, Consumer<? super T> work) {
        for (int i = 0; i < things.size(); i++) {
            work.accept(get(things, i));
        }
    }

    /** For a list that is taken in order. */
    public T get(List<? extends T> things, int index) {
        if (index % GROUP == 0) {
            long sum = 0;
            for (int i = index, end = Math.min(things.size(), index + GROUP); i < end; i++) {
                sum += glance.applyAsLong(things.get(i));
            }
            seen = sum;
        }
        return things.get(index);
    }
}
