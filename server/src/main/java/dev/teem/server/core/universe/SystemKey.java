package dev.teem.server.core.universe;

/**
 * Gives each orbital system (a star system in which players settle) a numeric key. The universe is a flat grid, and
 * each system covers a square of it. No two squares overlap, so the x and y of a square's lowest corner, packed into
 * one long, can replace the system's string id.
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
