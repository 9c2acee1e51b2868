package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A cube of voxel terrain, 16 cells a side. It is immutable, so any thread may read it. Cells are packed as indexes
 * into a palette of blocks. Each {@link BlockFlag} also has a mask of one bit per cell, so that most queries never look
 * up a block.
 */
public final class Chunk {
    public static final int SIDE = 16;
    public static final int CELLS = SIDE * SIDE * SIDE;

    private static final int MASK_WORDS = CELLS / Long.SIZE;
    private static final int BYTES_WITHOUT_CELLS = 120;
    private static final long[] NONE = new long[MASK_WORDS];
    private static final long[] ALL = fullMask();

    public static final Chunk AIR = new Chunk(new Block[] {Block.AIR}, 0, NONE);

    /** The distinct blocks in order of first appearance, so that equal chunks have equal packed arrays. */
    private final Block[] palette;

    /** 0, 1, 2, 4, 8 or 16, so that no index straddles two words. */
    private final int bitsPerCell;

    private final long[] packed;
    private final long[] solid;
    private final long[] opaque;
    private final long[] liquid;
    private final long[] climbable;
    private final long[] swimmable;
    private final long[] unswimmable;
    private final long[] unwalkable;
    private final long[] glowing;

    private Chunk(Block[] palette, int bitsPerCell, long[] packed) {
        this.palette = palette;
        this.bitsPerCell = bitsPerCell;
        this.packed = packed;
        solid = maskOf(Block::solid);
        opaque = Arrays.stream(palette).allMatch(block -> block.solid() == block.opaque())
                ? solid
                : maskOf(Block::opaque);
        liquid = maskOf(Block::liquid);
        climbable = maskOf(Block::climbable);
        swimmable = liquidMaskOf(BlockFlag.SWIMMABLE);
        unswimmable = liquidMaskOf(BlockFlag.UNSWIMMABLE);
        unwalkable = maskOf(BlockFlag.UNWALKABLE::isSetOn);
        glowing = maskOf(block -> block.light() > 0);
    }

    /** Returns a chunk filled with one kind of block. It allocates no cell array or masks of its own. */
    public static Chunk filledWith(Block block) {
        return block.equals(Block.AIR) ? AIR : new Chunk(new Block[] {block}, 0, NONE);
    }

    /** Packs 4,096 cells, x fastest, then z, then y. */
    public static Chunk of(Block[] cells) {
        if (cells.length != CELLS) {
            throw new IllegalArgumentException("a chunk has " + CELLS + " cells, not " + cells.length);
        }
        var palette = new ArrayList<Block>();
        var indexes = indexInto(palette, cells);
        if (palette.size() == 1) {
            return filledWith(cells[0]);
        }
        int bits = 1;
        while (1 << bits < palette.size()) {
            bits *= 2;
        }
        var packed = new long[MASK_WORDS * bits];
        for (int cell = 0; cell < CELLS; cell++) {
            int bit = cell * bits;
            packed[bit >> 6] |= (long) indexes[cell] << (bit & 63);
        }
        return new Chunk(palette.toArray(Block[]::new), bits, packed);
    }

    // Identity is only a shortcut, so that a run of the same block is looked up once.
    @SuppressWarnings("ReferenceEquality")
    private static short[] indexInto(List<Block> palette, Block[] cells) {
        var known = new Object2IntOpenHashMap<Block>();
        var indexes = new short[CELLS];
        int index = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            if (cell == 0 || cells[cell] != cells[cell - 1]) {
                index = known.getOrDefault(cells[cell], palette.size());
                if (index == palette.size()) {
                    known.put(cells[cell], index);
                    palette.add(cells[cell]);
                }
            }
            indexes[cell] = (short) index;
        }
        return indexes;
    }

    /** Returns a cell's index in {@link #cells}. Only the low four bits of each coordinate are used. */
    public static int indexOf(int x, int y, int z) {
        return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
    }

    public Block at(int x, int y, int z) {
        return palette[paletteIndex(indexOf(x, y, z))];
    }

    /** Returns a new array of all cells, x fastest, then z, then y. */
    public Block[] cells() {
        var cells = new Block[CELLS];
        for (int cell = 0; cell < CELLS; cell++) {
            cells[cell] = palette[paletteIndex(cell)];
        }
        return cells;
    }

    /** Returns the distinct blocks in this chunk. */
    public List<Block> palette() {
        return List.of(palette);
    }

    /** Returns the position in the {@link #palette} of the block at a cell {@link #indexOf index}. */
    public int paletteIndex(int cell) {
        int bit = cell * bitsPerCell;
        return (int) (packed[bit >> 6] >>> (bit & 63)) & ((1 << bitsPerCell) - 1);
    }

    public boolean isUniform() {
        return palette.length == 1;
    }

    boolean has(BlockFlag flag) {
        return mask(flag) != NONE;
    }

    boolean is(BlockFlag flag, int x, int y, int z) {
        int cell = indexOf(x, y, z);
        return (mask(flag)[cell >> 6] >>> (cell & 63) & 1) != 0;
    }

    /** Returns one bit for each of the 16 cells along x, set where the block has the flag. */
    int row(BlockFlag flag, int y, int z) {
        return row(mask(flag), y, z);
    }

    boolean hasLight() {
        return glowing != NONE;
    }

    /** Returns one bit for each of the 16 cells along x, set where the block gives off light. */
    int glowingRow(int y, int z) {
        return row(glowing, y, z);
    }

    private static int row(long[] mask, int y, int z) {
        int first = indexOf(0, y, z);
        return (int) (mask[first >> 6] >>> (first & 63)) & 0xFFFF;
    }

    private long[] mask(BlockFlag flag) {
        if (flag == BlockFlag.SOLID) { // Most queries ask for this, and a comparison is faster than the switch.
            return solid;
        }
        return switch (flag) {
            case SOLID -> solid;
            case OPAQUE -> opaque;
            case LIQUID -> liquid;
            case CLIMBABLE -> climbable;
            case SWIMMABLE -> swimmable;
            case UNSWIMMABLE -> unswimmable;
            case UNWALKABLE -> unwalkable;
        };
    }

    /** Estimates the memory that this chunk takes. */
    @SuppressWarnings("ReferenceEquality") // Masks are shared by reference.
    public int bytes() {
        int words = isUniform() ? 0 : packed.length;
        for (long[] mask : new long[][] {
            solid,
            opaque == solid ? NONE : opaque,
            liquid,
            climbable,
            swimmable == liquid ? NONE : swimmable,
            unswimmable == liquid ? NONE : unswimmable,
            unwalkable,
            glowing
        }) {
            words += mask == NONE || mask == ALL ? 0 : mask.length;
        }
        return BYTES_WITHOUT_CELLS + palette.length * Integer.BYTES + words * Long.BYTES;
    }

    /** Returns the mask of one kind of liquid. A chunk with no other kind shares the mask of all liquids. */
    private long[] liquidMaskOf(BlockFlag kind) {
        for (var block : palette) {
            if (block.liquid() != kind.isSetOn(block)) {
                return maskOf(kind::isSetOn);
            }
        }
        return liquid;
    }

    private long[] maskOf(Predicate<Block> property) {
        var bitOf = new long[palette.length];
        int matchingBlocks = 0;
        for (int index = 0; index < palette.length; index++) {
            if (property.test(palette[index])) {
                bitOf[index] = 1;
                matchingBlocks++;
            }
        }
        if (matchingBlocks == 0 || matchingBlocks == palette.length) {
            return matchingBlocks == 0 ? NONE : ALL;
        }
        var mask = new long[MASK_WORDS];
        for (int cell = 0; cell < CELLS; cell++) {
            mask[cell >> 6] |= bitOf[paletteIndex(cell)] << (cell & 63);
        }
        return mask;
    }

    private static long[] fullMask() {
        var mask = new long[MASK_WORDS];
        Arrays.fill(mask, -1L);
        return mask;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Chunk that
                && Arrays.equals(palette, that.palette)
                && Arrays.equals(packed, that.packed);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(palette) + Arrays.hashCode(packed);
    }

    @Override
    public String toString() {
        return "chunk of " + Arrays.stream(palette).map(Block::name).toList();
    }
}
