package dev.teem.server.core.base;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import java.util.function.LongConsumer;

/**
 * Coordinate math for regions, the cubes of 64 blocks a side into which a space is divided. A region is identified by a
 * key that packs its three coordinates into one {@code long}. Coordinates round down.
 */
public final class Regions {
    /** A key that no region has. */
    public static final long NONE = -1;

    public static final int BLOCKS = 64;

    private static final int BITS = 21;
    private static final int BIAS = 1 << (BITS - 1);
    private static final int MASK = (1 << BITS) - 1;

    private Regions() {}

    public static long key(int regionX, int regionY, int regionZ) {
        return (long) (regionX + BIAS) << (2 * BITS) | (long) (regionY + BIAS) << BITS | (regionZ + BIAS);
    }

    public static long of(Position point) {
        return key(point.x() >> 14, point.y() >> 14, point.z() >> 14);
    }

    public static int x(long key) {
        return (int) (key >> (2 * BITS)) - BIAS;
    }

    public static int y(long key) {
        return (int) (key >> BITS & MASK) - BIAS;
    }

    public static int z(long key) {
        return (int) (key & MASK) - BIAS;
    }

    /** Returns the box of cells that covers a region and all regions within {@code radius} regions of it. */
    public static Box cellsAround(long key, int radius) {
        var min = new Cell((x(key) - radius) * BLOCKS, (y(key) - radius) * BLOCKS, (z(key) - radius) * BLOCKS);
        int last = (2 * radius + 1) * BLOCKS - 1;
        return new Box(min, new Cell(min.x() + last, min.y() + last, min.z() + last));
    }

    /** Visits every region that a box of cells touches. */
    public static void forEachTouching(Box cells, LongConsumer visitor) {
        for (int x = cells.min().x() >> 6; x <= cells.max().x() >> 6; x++) {
            for (int y = cells.min().y() >> 6; y <= cells.max().y() >> 6; y++) {
                for (int z = cells.min().z() >> 6; z <= cells.max().z() >> 6; z++) {
                    visitor.accept(key(x, y, z));
                }
            }
        }
    }

    /** Returns how many regions a box of cells touches. */
    public static long countTouching(Box cells) {
        return ((cells.max().x() >> 6) - (cells.min().x() >> 6) + 1L)
                * ((cells.max().y() >> 6) - (cells.min().y() >> 6) + 1L)
                * ((cells.max().z() >> 6) - (cells.min().z() >> 6) + 1L);
    }

    public static boolean touches(Box cells, long key) {
        return x(key) >= cells.min().x() >> 6
                && x(key) <= cells.max().x() >> 6
                && y(key) >= cells.min().y() >> 6
                && y(key) <= cells.max().y() >> 6
                && z(key) >= cells.min().z() >> 6
                && z(key) <= cells.max().z() >> 6;
    }
}
