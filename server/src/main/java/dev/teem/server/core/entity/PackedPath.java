package dev.teem.server.core.entity;

import dev.teem.server.core.base.Position;
import java.util.Arrays;

/**
 * The layout of a {@link Path} in one {@code int} array: a header, then dx, dy, dz and ticks for each leg, then
 * possibly unused space. An entity writes each new path over its previous array. A walk lasts for seconds, so separate
 * path objects would be copied by every garbage collection and would fill the old generation.
 */
final class PackedPath {
    static final int STRIDE = 4;
    static final int FROM = 0;
    static final int END = 3;
    static final int START_TICK = 6;
    static final int END_TICK = 8;
    static final int YAW = 10;
    static final int PITCH = 11;
    /** The index of the header field that holds how many array elements are in use. */
    static final int LENGTH = 12;

    static final int LEGS = 13;

    /** An array is replaced by a smaller one if a new path would leave more elements than this unused. */
    private static final int MAX_SPARE = 16 * STRIDE;

    private PackedPath() {}

    /**
     * Copies a path into the old array if that has a suitable size, or else into a new array. Returns the array used.
     */
    static int[] overwrite(int[] old, int[] path) {
        int length = path[LENGTH];
        if (old.length < length || old.length > length + MAX_SPARE) {
            return Arrays.copyOf(path, length);
        }
        System.arraycopy(path, 0, old, 0, length);
        return old;
    }

    static Position at(int[] path, long tick) {
        boolean ended = tick >= tick(path, END_TICK);
        int x = path[ended ? END : FROM];
        int y = path[ended ? END + 1 : FROM + 1];
        int z = path[ended ? END + 2 : FROM + 2];
        long elapsed = tick - tick(path, START_TICK);
        for (int leg = LEGS; !ended && elapsed > 0; leg += STRIDE) {
            int ticks = path[leg + 3];
            long walked = Math.min(elapsed, ticks);
            x += covered(path[leg], walked, ticks);
            y += covered(path[leg + 1], walked, ticks);
            z += covered(path[leg + 2], walked, ticks);
            elapsed -= ticks;
        }
        return new Position(x, y, z);
    }

    private static int covered(int units, long walked, int ticks) {
        return walked == ticks || units == 0 ? units : (int) Math.floorDiv(units * walked, ticks);
    }

    static Position point(int[] path, int field) {
        return new Position(path[field], path[field + 1], path[field + 2]);
    }

    static long tick(int[] path, int field) {
        return (long) path[field] << 32 | Integer.toUnsignedLong(path[field + 1]);
    }

    static void put(int[] path, int field, Position point) {
        path[field] = point.x();
        path[field + 1] = point.y();
        path[field + 2] = point.z();
    }

    static void put(int[] path, int field, long tick) {
        path[field] = (int) (tick >> 32);
        path[field + 1] = (int) tick;
    }
}
