package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Water;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Generates the base terrain, before fills and models are applied: one layer of ground blocks at a given height, with
 * rock under it and optional water over it. Immutable.
 */
final class BaseTerrainGenerator {
    private static final int CELLS_PER_LAYER = Chunk.SIDE * Chunk.SIDE;

    private final IntBinaryOperator heights;
    private final Block ground;
    private final Block rock;
    private final Water water;
    private final Chunk allRock;
    private final Chunk allWater;

    /** The single column that is used everywhere if the base terrain is flat, or null. */
    private @Nullable Column sharedColumn;

    private BaseTerrainGenerator(IntBinaryOperator heights, Block ground, Block rock, @Nullable Water water) {
        this.heights = heights;
        this.ground = ground;
        this.rock = rock;
        this.water = water == null ? new Water(Block.AIR, 0) : water;
        allRock = Chunk.filledWith(rock);
        allWater = Chunk.filledWith(this.water.block());
    }

    static BaseTerrainGenerator of(TerrainDefinition.Base base, long seed) {
        if (base instanceof TerrainDefinition.Hills hills) {
            return new BaseTerrainGenerator(
                    new HillNoise(hills, seed)::heightAt, hills.ground(), hills.rock(), hills.water());
        }
        if (base instanceof TerrainDefinition.HeightmapBase map) {
            return new BaseTerrainGenerator(map::heightAt, map.ground(), map.rock(), map.water());
        }
        return base instanceof TerrainDefinition.Flat flat ? flat(flat.height(), flat.ground()) : flat(0, Block.AIR);
    }

    private static BaseTerrainGenerator flat(int height, Block ground) {
        var baseGenerator = new BaseTerrainGenerator((x, z) -> height, ground, ground, null);
        baseGenerator.sharedColumn = baseGenerator.column(0, 0);
        return baseGenerator;
    }

    /** Returns the single column that flat base terrain uses everywhere, or null for any other base terrain. */
    @Nullable
    Column sharedColumn() {
        return sharedColumn;
    }

    /** Returns the height of the ground, which is solid below this y. */
    int heightAt(int x, int z) {
        return heights.applyAsInt(x, z);
    }

    /** Returns the lowest y at and above which there is only air, for ground of the given height. */
    int skyAbove(int height) {
        return Math.max(height, water.level());
    }

    /** Returns the block at {@code y}, for ground of the given height. */
    Block blockAt(int y, int height) {
        if (y < height) {
            return y == height - 1 ? ground : rock;
        }
        return y < water.level() ? water.block() : Block.AIR;
    }

    Column column(int columnX, int columnZ) {
        if (sharedColumn != null) {
            return sharedColumn;
        }
        var groundHeights = new int[CELLS_PER_LAYER];
        Arrays.setAll(
                groundHeights, at -> heightAt(columnX * Chunk.SIDE + (at & 15), columnZ * Chunk.SIDE + (at >> 4)));
        var range = Arrays.stream(groundHeights).summaryStatistics();
        var chunks = new Chunk[Column.CHUNKS];
        Arrays.setAll(chunks, chunkY -> chunk(chunkY * Chunk.SIDE, groundHeights, range.getMin(), range.getMax()));
        return Column.of(chunks);
    }

    private Chunk chunk(int bottom, int[] groundHeights, int lowest, int highest) {
        if (bottom + Chunk.SIDE < lowest) {
            return allRock;
        }
        if (bottom >= skyAbove(highest)) {
            return Chunk.AIR;
        }
        if (bottom >= highest && bottom + Chunk.SIDE <= water.level()) {
            return allWater;
        }
        var cells = new Block[Chunk.CELLS];
        for (int cell = 0; cell < Chunk.CELLS; cell++) {
            cells[cell] = blockAt(bottom + (cell >> 8), groundHeights[cell & (CELLS_PER_LAYER - 1)]);
        }
        return Chunk.of(cells);
    }
}
