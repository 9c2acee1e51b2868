package dev.teem.server.core.base;

import dev.teem.content.Cell;

/** A point in units of 1/256 of a block; y is up. */
public record Position(int x, int y, int z) {
    /** The number of position units in one block. */
    public static final int BLOCK = 256;

    /** How far the world extends from the origin in each direction, in blocks. */
    public static final int WORLD_BLOCKS = Cell.MAX_COORDINATE;

    /** Returns the center of a cell's bottom face. */
    public static Position floorOf(Cell cell) {
        return floorOf(cell.x(), cell.y(), cell.z());
    }

    public static Position floorOf(int cellX, int cellY, int cellZ) {
        return new Position(cellX * BLOCK + BLOCK / 2, cellY * BLOCK, cellZ * BLOCK + BLOCK / 2);
    }

    public static int units(double blocks) {
        return (int) Math.round(blocks * BLOCK);
    }

    /** Converts the height of a surface to position units. It rounds up, so that feet are never under the surface. */
    public static int unitsAbove(double blocks) {
        return (int) Math.ceil(blocks * BLOCK - 1e-6);
    }

    public static double blocks(int units) {
        return (double) units / BLOCK;
    }

    public int cellX() {
        return x >> 8;
    }

    public int cellY() {
        return y >> 8;
    }

    public int cellZ() {
        return z >> 8;
    }

    public Cell cell() {
        return new Cell(cellX(), cellY(), cellZ());
    }

    public Position plus(int dx, int dy, int dz) {
        return new Position(x + dx, y + dy, z + dz);
    }

    /** Returns the squared distance, measured in blocks. */
    public double distanceSquared(Position other) {
        double dx = (double) x - other.x;
        double dy = (double) y - other.y;
        double dz = (double) z - other.z;
        return (dx * dx + dy * dy + dz * dz) / (BLOCK * BLOCK);
    }

    /** Returns the distance in blocks. */
    public double distance(Position other) {
        return StrictMath.sqrt(distanceSquared(other));
    }

    /** Returns the horizontal distance in blocks. */
    public double groundDistance(Position other) {
        double dx = (double) x - other.x;
        double dz = (double) z - other.z;
        return StrictMath.sqrt(dx * dx + dz * dz) / BLOCK;
    }

    public boolean isWithin(double blocks, Position other) {
        return distanceSquared(other) <= blocks * blocks;
    }
}
