package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A vertical stack of 16 chunks: 16 by 16 cells of ground, 256 cells high. Terrain is loaded and evicted by column. A
 * column is immutable, so flat terrain can use a single instance everywhere.
 */
public final class Column {
    public static final int CHUNKS = 16;
    public static final int HEIGHT = CHUNKS * Chunk.SIDE;

    /** A mask with the bit of every chunk. */
    public static final int ALL_CHUNKS = (1 << CHUNKS) - 1;

    /** The size in bytes of a column object and its array of chunk references. */
    static final int BYTES_WITHOUT_CHUNKS = 112;

    private static final int FULL_ROW = 0xFFFF;

    public static final Column AIR = of(Collections.nCopies(CHUNKS, Chunk.AIR).toArray(Chunk[]::new));

    private final Chunk[] chunks;
    private final int top;
    private final boolean level;

    /** The {@link BlockFlag#bit} of every flag that some block in the column has. */
    final int flags;

    private Column(Chunk[] chunks) {
        this.chunks = chunks;
        int y = HEIGHT;
        while (y > 0 && isEmptyLayer(y - 1)) {
            y -= chunks[(y - 1) >> 4].isUniform() ? Chunk.SIDE : 1;
        }
        top = y;
        level = y > 0 && isWalkableLayer(y - 1);
        int found = 0;
        for (var flag : BlockFlag.values()) {
            for (var chunk : chunks) {
                found |= chunk.has(flag) ? flag.bit() : 0;
            }
        }
        flags = found;
    }

    /** Returns the cells of the column at these coordinates, which count columns. */
    public static Box cellsOf(int columnX, int columnZ) {
        var origin = new Cell(columnX * Chunk.SIDE, 0, columnZ * Chunk.SIDE);
        return new Box(origin, origin.plus(Chunk.SIDE - 1, HEIGHT - 1, Chunk.SIDE - 1));
    }

    /** Creates a column from 16 chunks, lowest first. */
    public static Column of(Chunk[] chunks) {
        if (chunks.length != CHUNKS) {
            throw new IllegalArgumentException("a column has " + CHUNKS + " chunks, not " + chunks.length);
        }
        return new Column(chunks.clone());
    }

    /** Returns this column with some chunks replaced. The map's keys are chunk y coordinates. */
    public Column with(Map<Integer, Chunk> replacements) {
        if (replacements.isEmpty()) {
            return this;
        }
        var replaced = chunks.clone();
        replacements.forEach((chunkY, chunk) -> replaced[chunkY] = chunk);
        return new Column(replaced);
    }

    public Chunk chunk(int chunkY) {
        return chunks[chunkY];
    }

    /** Returns the block in a cell, or air outside y 0 to 255. Only the low four bits of x and z are used. */
    public Block at(int x, int y, int z) {
        return y < 0 || y >= HEIGHT ? Block.AIR : chunks[y >> 4].at(x, y, z);
    }

    /**
     * Returns whether the block in a cell has a flag. It takes coordinates as {@link #at} does, but reads only the bit
     * masks.
     */
    public boolean is(BlockFlag flag, int x, int y, int z) {
        return y >= 0 && y < top && chunks[y >> 4].is(flag, x, y, z);
    }

    /** Returns the lowest y at and above which no block has any {@link BlockFlag}. */
    public int top() {
        return top;
    }

    /**
     * Returns whether the whole layer just under {@link #top} is solid and walkable, so that the column is flat ground with nothing
     * on it.
     */
    public boolean isLevel() {
        return level;
    }

    /**
     * Returns the highest y, from {@code fromY} down to {@code minY}, whose block has the flag, or -1 if there is none.
     */
    public int highest(BlockFlag flag, int x, int fromY, int z, int minY) {
        int lowest = Math.max(0, minY);
        for (int y = Math.min(fromY, top - 1); y >= lowest; y--) {
            var chunk = chunks[y >> 4];
            if (!chunk.has(flag)) {
                y &= ~15;
            } else if (chunk.is(flag, x, y, z)) {
                return y;
            }
        }
        return -1;
    }

    private boolean isEmptyLayer(int y) {
        var chunk = chunks[y >> 4];
        for (var flag : BlockFlag.values()) {
            for (int z = 0; z < Chunk.SIDE && chunk.has(flag); z++) {
                if (chunk.row(flag, y, z) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isWalkableLayer(int y) {
        for (int z = 0; z < Chunk.SIDE; z++) {
            if (chunks[y >> 4].row(BlockFlag.SOLID, y, z) != FULL_ROW
                    || chunks[y >> 4].row(BlockFlag.UNWALKABLE, y, z) != 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that && Arrays.equals(chunks, that.chunks);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(chunks);
    }
}
