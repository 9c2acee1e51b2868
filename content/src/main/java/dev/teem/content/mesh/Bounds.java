package dev.teem.content.mesh;

import dev.teem.content.Box;
import dev.teem.content.Cell;

/** An axis-aligned box with exact coordinates. Its faces belong to it. */
public record Bounds(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    /** Returns the bounds of points that are given as x, y and z in turn. There must be at least one. */
    public static Bounds of(float[] points) {
        float[] min = {points[0], points[1], points[2]};
        float[] max = min.clone();
        for (int i = 0; i < points.length; i++) {
            min[i % 3] = Math.min(min[i % 3], points[i]);
            max[i % 3] = Math.max(max[i % 3], points[i]);
        }
        return new Bounds(min[0], min[1], min[2], max[0], max[1], max[2]);
    }

    public double sizeX() {
        return maxX - minX;
    }

    public double sizeY() {
        return maxY - minY;
    }

    public double sizeZ() {
        return maxZ - minZ;
    }

    /** Returns the cells that these bounds touch. */
    public Box cells() {
        return new Box(Cell.containing(minX, minY, minZ), Cell.containing(maxX, maxY, maxZ));
    }
}
