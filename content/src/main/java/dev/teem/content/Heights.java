package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * The terrain surface decoded from a heightmap image: an immutable grid of heights from 0 to 255, one byte for each x
 * and z.
 */
public final class Heights {
    private final int width;
    private final int depth;
    private final int outside;
    private final byte[] columns;
    private final String fingerprint;

    /** {@code columns} holds rows of {@code width} along x, one for each z. */
    public Heights(int width, int depth, int outside, byte[] columns) {
        if (columns.length != (long) width * depth) {
            throw new IllegalArgumentException(columns.length + " columns for " + width + " x " + depth);
        }
        this.width = width;
        this.depth = depth;
        this.outside = outside;
        this.columns = columns.clone();
        this.fingerprint =
                new Fingerprint().add(width).add(outside).add(columns).finish();
    }

    public int width() {
        return width;
    }

    public int depth() {
        return depth;
    }

    /** Returns the memory that the grid takes. */
    public long bytes() {
        return columns.length;
    }

    /** Returns the surface height at x and z. All positions beyond the grid share one height. */
    public int at(int x, int z) {
        return x < 0 || z < 0 || x >= width || z >= depth ? outside : columns[z * width + x] & 0xFF;
    }

    String fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Heights heights && fingerprint.equals(heights.fingerprint);
    }

    @Override
    public int hashCode() {
        return fingerprint.hashCode();
    }
}
