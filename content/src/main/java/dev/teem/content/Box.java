package dev.teem.content;

import org.jspecify.annotations.Nullable;

/** An axis-aligned box of terrain cells from {@code min} to {@code max}, both included. A box is never empty. */
public record Box(Cell min, Cell max) {
    public Box {
        if (min.x() > max.x() || min.y() > max.y() || min.z() > max.z()) {
            throw new IllegalArgumentException("corners out of order: " + min + " and " + max);
        }
    }

    /** Returns the box between any two opposite corners. */
    public static Box between(Cell a, Cell b) {
        return new Box(
                new Cell(Math.min(a.x(), b.x()), Math.min(a.y(), b.y()), Math.min(a.z(), b.z())),
                new Cell(Math.max(a.x(), b.x()), Math.max(a.y(), b.y()), Math.max(a.z(), b.z())));
    }

    /** Returns the box that reaches {@code extent} each way from its center. */
    public static Box around(Cell center, Cell extent) {
        return new Box(center.plus(-extent.x(), -extent.y(), -extent.z()), center.plus(extent));
    }

    public boolean contains(int x, int y, int z) {
        return x >= min.x() && x <= max.x() && y >= min.y() && y <= max.y() && z >= min.z() && z <= max.z();
    }

    public boolean contains(Cell cell) {
        return contains(cell.x(), cell.y(), cell.z());
    }

    public boolean intersects(Box other) {
        return min.x() <= other.max.x()
                && other.min.x() <= max.x()
                && min.y() <= other.max.y()
                && other.min.y() <= max.y()
                && min.z() <= other.max.z()
                && other.min.z() <= max.z();
    }

    /** Returns the cells that lie in both boxes, or null if there are none. */
    public @Nullable Box intersection(Box other) {
        if (!intersects(other)) {
            return null;
        }
        Cell low = between(min, other.min).max;
        Cell high = between(max, other.max).min;
        return new Box(low, high);
    }

    /** Returns the smallest box that holds both boxes. */
    public Box union(Box other) {
        return new Box(between(min, other.min).min, between(max, other.max).max);
    }

    public int sizeX() {
        return max.x() - min.x() + 1;
    }

    public int sizeY() {
        return max.y() - min.y() + 1;
    }

    public int sizeZ() {
        return max.z() - min.z() + 1;
    }

    /** Returns the number of cells, or {@code Long.MAX_VALUE} if that does not fit a long. */
    public long volume() {
        long x = (long) max.x() - min.x() + 1;
        long y = (long) max.y() - min.y() + 1;
        long z = (long) max.z() - min.z() + 1;
        return x > Long.MAX_VALUE / y / z ? Long.MAX_VALUE : x * y * z;
    }
}
