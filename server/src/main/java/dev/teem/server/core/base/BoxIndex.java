package dev.teem.server.core.base;

import dev.teem.content.Box;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * A spatial index that finds the items whose boxes intersect a small query box. It uses a horizontal grid with squares
 * of 256 blocks a side.
 */
public final class BoxIndex<T> {
    private static final int SQUARE_SHIFT = 8;
    private static final int MAX_SQUARES = 64;

    private final Long2ObjectOpenHashMap<Map<T, Box>> bySquare = new Long2ObjectOpenHashMap<>(2);

    /** The boxes that are too large for the grid. Every query checks all of them. */
    private final Map<T, Box> oversized = new LinkedHashMap<>(2);

    private long examined;

    /** Adds an item. An item may have only one box at a time. */
    public void add(Box box, T thing) {
        if (isOversized(box)) {
            oversized.put(thing, box);
        } else {
            forEachSquare(
                    box,
                    square -> bySquare.computeIfAbsent(square, (long unused) -> new LinkedHashMap<>(2))
                            .put(thing, box));
        }
    }

    public void remove(Box box, T thing) {
        if (isOversized(box)) {
            oversized.remove(thing);
            return;
        }
        forEachSquare(box, square -> {
            var boxes = bySquare.get(square);
            if (boxes != null && boxes.remove(thing) != null && boxes.isEmpty()) {
                bySquare.remove(square);
            }
        });
    }

    /** Returns how many boxes the searches have looked at so far, so that callers can charge a budget. */
    public long examined() {
        return examined;
    }

    /** Returns the items whose boxes intersect the given box. */
    public Set<T> intersecting(Box box) {
        var found = new LinkedHashSet<T>();
        collect(oversized, box, found);
        forEachSquare(box, square -> collect(bySquare.getOrDefault(square, Map.of()), box, found));
        return found;
    }

    private void collect(Map<T, Box> boxes, Box box, Set<T> found) {
        examined += boxes.size();
        boxes.forEach((thing, itsBox) -> {
            if (itsBox.intersects(box)) {
                found.add(thing);
            }
        });
    }

    private static boolean isOversized(Box box) {
        long across = (box.max().x() >> SQUARE_SHIFT) - (box.min().x() >> SQUARE_SHIFT) + 1L;
        long along = (box.max().z() >> SQUARE_SHIFT) - (box.min().z() >> SQUARE_SHIFT) + 1L;
        return across * along > MAX_SQUARES;
    }

    private static void forEachSquare(Box box, LongConsumer visitor) {
        for (int x = box.min().x() >> SQUARE_SHIFT; x <= box.max().x() >> SQUARE_SHIFT; x++) {
            for (int z = box.min().z() >> SQUARE_SHIFT; z <= box.max().z() >> SQUARE_SHIFT; z++) {
                visitor.accept(Regions.key(x, 0, z));
            }
        }
    }
}
