package dev.teem.server.replication;

import dev.teem.content.Cell;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Ranks the chunks of a cube by their distance from its center, so that the nearest terrain is sent first. Immutable.
 */
final class ChunkOrder {
    private static final Map<Integer, ChunkOrder> BY_RADIUS = new ConcurrentHashMap<>();

    private final int radius;
    private final int side;
    private final int[] indexByRank;
    private final int[] rankByIndex;

    private ChunkOrder(int radius) {
        this.radius = radius;
        side = 2 * radius + 1;
        indexByRank = IntStream.range(0, side * side * side)
                .boxed()
                .sorted(Comparator.comparingInt(this::distanceSquared))
                .mapToInt(Integer::intValue)
                .toArray();
        rankByIndex = new int[indexByRank.length];
        for (int rank = 0; rank < indexByRank.length; rank++) {
            rankByIndex[indexByRank[rank]] = rank;
        }
    }

    static ChunkOrder of(int radius) {
        return BY_RADIUS.computeIfAbsent(radius, ChunkOrder::new);
    }

    int rankOf(int dx, int dy, int dz) {
        return rankByIndex[((dy + radius) * side + dz + radius) * side + dx + radius];
    }

    /** Returns the offset from the center, in chunks, of the chunk with this rank. */
    Cell offsetOf(int rank) {
        return offsetAt(indexByRank[rank]);
    }

    private Cell offsetAt(int index) {
        return new Cell(index % side - radius, index / side / side - radius, index / side % side - radius);
    }

    private int distanceSquared(int index) {
        var offset = offsetAt(index);
        return offset.x() * offset.x() + offset.y() * offset.y() + offset.z() * offset.z();
    }
}
