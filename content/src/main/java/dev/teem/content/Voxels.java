package dev.teem.content;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a decoded voxel model: an immutable 3D grid of palette values from 1 to 255, with 0 for empty. It is
 * stored in bricks of 16 cells a side, and empty bricks are not allocated.
 */
public final class Voxels {
    public static final int BRICK_BYTES = 16 * 16 * 16;

    private final int sizeX;
    private final int sizeY;
    private final int sizeZ;
    private final byte[][] bricks;
    private final long bytes;
    private final String fingerprint;

    private Voxels(Builder from) {
        sizeX = from.sizeX;
        sizeY = from.sizeY;
        sizeZ = from.sizeZ;
        bricks = from.bricks;
        bytes = from.bytes;
        var print = new Fingerprint().add(new Cell(sizeX, sizeY, sizeZ));
        for (int i = 0; i < bricks.length; i++) {
            if (bricks[i] != null) {
                print.add(i).add(bricks[i]);
            }
        }
        fingerprint = print.finish();
    }

    public int sizeX() {
        return sizeX;
    }

    public int sizeY() {
        return sizeY;
    }

    public int sizeZ() {
        return sizeZ;
    }

    /** Returns the value of a cell. Cells beyond the grid are empty. */
    public int at(int x, int y, int z) {
        if (x < 0 || y < 0 || z < 0 || x >= sizeX || y >= sizeY || z >= sizeZ) {
            return 0;
        }
        byte[] brick = bricks[brickIndex(x, y, z, sizeX, sizeZ)];
        return brick == null ? 0 : brick[cellIndex(x, y, z)] & 0xFF;
    }

    /** Returns the memory that the grid takes. */
    public long bytes() {
        return bytes;
    }

    String fingerprint() {
        return fingerprint;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Voxels voxels && fingerprint.equals(voxels.fingerprint);
    }

    @Override
    public int hashCode() {
        return fingerprint.hashCode();
    }

    private static int bricksAlong(int size) {
        return (size + 15) >> 4;
    }

    private static int brickIndex(int x, int y, int z, int sizeX, int sizeZ) {
        return ((y >> 4) * bricksAlong(sizeZ) + (z >> 4)) * bricksAlong(sizeX) + (x >> 4);
    }

    private static int cellIndex(int x, int y, int z) {
        return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
    }

    /** Collects the cells of one grid. A builder cannot be used again after {@link #build}. */
    public static final class Builder {
        private final int sizeX;
        private final int sizeY;
        private final int sizeZ;
        private byte[][] bricks;
        private long bytes;

        public Builder(int sizeX, int sizeY, int sizeZ) {
            this.sizeX = sizeX;
            this.sizeY = sizeY;
            this.sizeZ = sizeZ;
            bricks = new byte[bricksAlong(sizeX) * bricksAlong(sizeY) * bricksAlong(sizeZ)][];
            bytes = (long) Long.BYTES * bricks.length;
        }

        public void set(int x, int y, int z, int value) {
            Objects.checkIndex(x, sizeX);
            Objects.checkIndex(y, sizeY);
            Objects.checkIndex(z, sizeZ);
            Objects.checkIndex(value - 1, 255);
            int index = brickIndex(x, y, z, sizeX, sizeZ);
            if (bricks[index] == null) {
                bricks[index] = new byte[BRICK_BYTES];
                bytes += BRICK_BYTES;
            }
            bricks[index][cellIndex(x, y, z)] = (byte) value;
        }

        /** Returns the memory that the grid takes so far. */
        public long bytes() {
            return bytes;
        }

        public Voxels build() {
            var voxels = new Voxels(this);
            bricks = new byte[0][];
            return voxels;
        }
    }
}
