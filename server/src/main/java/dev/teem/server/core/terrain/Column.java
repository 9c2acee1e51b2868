package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The 16 chunks that stand on one square of ground. Immutable, so flat ground is one column used everywhere. */
public final class Column {
    public static final int CHUNKS = 16;
    public static final int HEIGHT = CHUNKS * Chunk.SIDE;

    /** A mask with the bit of every chunk. */
    public static final int ALL_CHUNKS = (1 << CHUNKS) - 1;

    /** The memory of a column object and its array of chunks. */
    static final int BYTES_WITHOUT_CHUNKS = 112;

    private static final int FULL_ROW = 0xFFFF;

    public static final Column AIR = of(Collections.nCopies(CHUNKS, Chunk.AIR).toArray(Chunk[]::new));

    private final Chunk[] chunks;
    private final int top;
    private final boolean level;

    private Column(Chunk[] chunks) {
        this.chunks = chunks;
        int y = HEIGHT;
        while (y > 0 && isBare(y - 1)) {
            y -= chunks[(y - 1) >> 4].isUniform() ? Chunk.SIDE : 1;
        }
        top = y;
        level = y > 0 && isSolidThroughout(y - 1);
    }

    /** Takes 16 chunks, lowest first. */
    public static Column of(Chunk[] chunks) {
        if (chunks.length != CHUNKS) {
            throw new IllegalArgumentException("a column has " + CHUNKS + " chunks, not " + chunks.length);
        }
        return new Column(chunks.clone());
    }

    /** A column with some chunks, keyed by their chunk y, in place of this one's. */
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

    /** Air outside y 0 to 255. Only the low four bits of x and z count. */
    public Block at(int x, int y, int z) {
        return y < 0 || y >= HEIGHT ? Block.AIR : chunks[y >> 4].at(x, y, z);
    }

    /** As {@link #at}, but from the masks. */
    public boolean is(Matter matter, int x, int y, int z) {
        return y >= 0 && y < top && chunks[y >> 4].is(matter, x, y, z);
    }

    /** The lowest y from which upward there is no {@link Matter} of any kind. */
    public int top() {
        return top;
    }

    /** Whether the whole square is solid just under {@link #top}: a bare plain. */
    public boolean isLevel() {
        return level;
    }

    /** The highest y from {@code fromY} down to {@code minY} whose cell holds the matter, or -1. */
    public int highest(Matter matter, int x, int fromY, int z, int minY) {
        int lowest = Math.max(0, minY);
        for (int y = Math.min(fromY, top - 1); y >= lowest; y--) {
            var chunk = chunks[y >> 4];
            if (!chunk.has(matter)) {
                y &= ~15;
            } else if (chunk.is(matter, x, y, z)) {
                return y;
            }
        }
        return -1;
    }

    private boolean isBare(int y) {
        var chunk = chunks[y >> 4];
        for (var matter : Matter.values()) {
            for (int z = 0; z < Chunk.SIDE && chunk.has(matter); z++) {
                if (chunk.row(matter, y, z) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isSolidThroughout(int y) {
        for (int z = 0; z < Chunk.SIDE; z++) {
            if (chunks[y >> 4].row(Matter.SOLID, y, z) != FULL_ROW) {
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
