package dev.teem.server.core.universe;

/**
 * Packs the x and y of an orbital system's lowest corner into one long. No two systems share a corner, so this key can
 * replace the system's string id.
 */
final class SystemKey {
    private SystemKey() {}

    static long of(int x, int y) {
        return ((long) x << 32) | Integer.toUnsignedLong(y);
    }

    static int x(long corner) {
        return (int) (corner >> 32);
    }

    static int y(long corner) {
        return (int) corner;
    }
}
