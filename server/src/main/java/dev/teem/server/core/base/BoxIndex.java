package dev.teem.server.core.base;

import dev.teem.content.Box;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/** Finds the things whose boxes meet a small box, through a coarse grid over the ground. */
public final class BoxIndex<T> {
    private static final int SQUARE_SHIFT = 8;
    private static final int MOST_SQUARES = 64;

    private record Entry<T>(Box box, T thing) {}

    private final Long2ObjectOpenHashMap<List<Entry<T>>> bySquare = new Long2ObjectOpenHashMap<>(2);

    /** Boxes too large for the grid. Every search looks at them. */
    private final List<Entry<T>> vast = new ArrayList<>();

    public void add(Box box, T thing) {
        var entry = new Entry<>(box, thing);
        listsFor(box).forEach(list -> list.add(entry));
    }

    public void remove(Box box, T thing) {
        listsFor(box).forEach(list -> list.removeIf(entry -> entry.thing.equals(thing)));
    }

    /** The things that meet a box, each once. */
    public Set<T> meeting(Box box) {
        var found = new LinkedHashSet<T>();
        collect(vast, box, found);
        forEachSquare(box, square -> collect(bySquare.getOrDefault(square, List.of()), box, found));
        return found;
    }

    private void collect(List<Entry<T>> entries, Box box, Set<T> found) {
        for (var entry : entries) {
            if (entry.box.intersects(box)) {
                found.add(entry.thing);
            }
        }
    }

    private List<List<Entry<T>>> listsFor(Box box) {
        long across = (box.max().x() >> SQUARE_SHIFT) - (box.min().x() >> SQUARE_SHIFT) + 1L;
        long along = (box.max().z() >> SQUARE_SHIFT) - (box.min().z() >> SQUARE_SHIFT) + 1L;
        if (across * along > MOST_SQUARES) {
            return List.of(vast);
        }
        var lists = new ArrayList<List<Entry<T>>>();
        forEachSquare(box, square -> lists.add(bySquare.computeIfAbsent(square, (long unused) -> new ArrayList<>())));
        return lists;
    }

    private static void forEachSquare(Box box, LongConsumer visitor) {
        for (int x = box.min().x() >> SQUARE_SHIFT; x <= box.max().x() >> SQUARE_SHIFT; x++) {
            for (int z = box.min().z() >> SQUARE_SHIFT; z <= box.max().z() >> SQUARE_SHIFT; z++) {
                visitor.accept(Regions.key(x, 0, z));
            }
        }
    }
}
