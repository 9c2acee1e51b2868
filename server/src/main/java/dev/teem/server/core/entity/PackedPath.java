package dev.teem.server.core.entity;

import dev.teem.server.core.base.Position;
import java.util.Arrays;

/**
 * A path as one array of numbers: a header, then dx, dy, dz and ticks for each leg, then perhaps unused room. An entity
 * writes each new path over its last. A walk lasts seconds, so as objects every walk under way would be copied by every
 * collection, and would fill the old generation.
 */
final class PackedPath {
    static final int STRIDE = 4;
    static final int FROM = 0;
    static final int END = 3;
    static final int START_TICK = 6;
    static final int END_TICK = 8;
    static final int YAW = 10;
    static final int PITCH = 11;
    /** How many of the array's numbers are in use. */
    static final int LENGTH = 12;

    static final int LEGS = 13;

    /** Room beyond this is given back when a shorter path follows. */
    private static final int MOST_SPARE = 16 * STRIDE;

    private PackedPath() {}

    /** Gives the array that holds the path afterwards, which is the old one if it was of a fit size. */
    static int[] overwrite(int[] old, int[] path) {
        int length = path[LENGTH];
        if (old.length < length || old.length > length + MOST_SPARE) {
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
