package dev.teem.server.core.universe;

/** A system's lowest corner in one long. No two systems share one, so it stands for the id without a string. */
final class Corners {
    private Corners() {}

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
