package dev.teem.client;

import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Position;

/**
 * A position in the world, in blocks, with y up. The protocol's {@link Position} counts in 1/256 of a block instead.
 */
public record Point(double x, double y, double z) {
    static final double UNITS_PER_BLOCK = 256;

    /** @throws IllegalArgumentException if a coordinate is not finite or does not fit a {@link Position} */
    public Point {
        if (!fits(x) || !fits(y) || !fits(z)) {
            throw new IllegalArgumentException("(" + x + ", " + y + ", " + z + ") is not a place in a world");
        }
    }

    /** Converts a protocol position to blocks. */
    public static Point of(Position position) {
        return new Point(
                position.getX() / UNITS_PER_BLOCK,
                position.getY() / UNITS_PER_BLOCK,
                position.getZ() / UNITS_PER_BLOCK);
    }

    /** Converts this point to a protocol position, rounded down so that it stays in its cell. */
    public Position toPosition() {
        return Position.newBuilder()
                .setX(floor(x * UNITS_PER_BLOCK))
                .setY(floor(y * UNITS_PER_BLOCK))
                .setZ(floor(z * UNITS_PER_BLOCK))
                .build();
    }

    /** The cell that holds this place. */
    public Cell cell() {
        return Cell.newBuilder().setX(floor(x)).setY(floor(y)).setZ(floor(z)).build();
    }

    /** This place, moved by so many blocks. */
    public Point plus(double dx, double dy, double dz) {
        return new Point(x + dx, y + dy, z + dz);
    }

    /** The straight distance, in blocks. */
    public double distanceTo(Point other) {
        double dx = other.x - x;
        double dy = other.y - y;
        double dz = other.z - z;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    private static boolean fits(double blocks) {
        double units = blocks * UNITS_PER_BLOCK;
        return units >= Integer.MIN_VALUE && units <= Integer.MAX_VALUE;
    }

    private static int floor(double value) {
        return (int) Math.floor(value);
    }
}
