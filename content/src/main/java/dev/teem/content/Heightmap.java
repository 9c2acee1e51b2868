package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * The terrain surface decoded from a heightmap image: an immutable grid of heights from 0 to 255, one byte for each x
 * and z.
 */
public final class Heightmap {
    private final int width;
    private final int depth;
    private final int outsideHeight;
    private final byte[] columns;
    private final String fingerprint;

    /** {@code columns} holds rows of {@code width} along x, one for each z. */
    public Heightmap(int width, int depth, int outsideHeight, byte[] columns) {
        if (columns.length != (long) width * depth) {
            throw new IllegalArgumentException(columns.length + " columns for " + width + " x " + depth);
        }
        this.width = width;
        this.depth = depth;
        this.outsideHeight = outsideHeight;
        this.columns = columns.clone();
        this.fingerprint =
                new Fingerprint().add(width).add(outsideHeight).add(columns).finish();
    }

    /** Returns the memory that the grid takes. */
    public long bytes() {
        return columns.length;
    }

    /** Returns the surface height at x and z. All positions beyond the grid share one height. */
    public int at(int x, int z) {
        return x < 0 || z < 0 || x >= width || z >= depth ? outsideHeight : columns[z * width + x] & 0xFF;
    }

    String fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Heightmap heights && fingerprint.equals(heights.fingerprint);
    }

    @Override
    public int hashCode() {
        return fingerprint.hashCode();
    }
}
