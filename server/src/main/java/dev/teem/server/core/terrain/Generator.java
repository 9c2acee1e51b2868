package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Model;
import java.util.List;

/**
 * Generates terrain columns from a terrain definition and a seed, and from nothing else. It is immutable, so worker
 * threads may call it at any time.
 */
public final class Generator {
    /**
     * The highest block at one x and z, as seen from above.
     *
     * @param height the y just over the block, or 0 where there is only air
     */
    public record Surface(Block block, int height) {}

    /** Computing a column takes about this many times as long as returning the shared column of flat terrain. */
    private static final int COMPUTED_COLUMN_COST = 8;

    /** The size in bytes of a typical column of hills. */
    private static final int COMPUTED_COLUMN_BYTES = 3072;

    private final TerrainDefinition definition;
    private final BaseTerrainGenerator baseGenerator;

    public Generator(TerrainDefinition definition, long seed) {
        this.definition = definition;
        this.baseGenerator = BaseTerrainGenerator.of(definition.base(), seed);
    }

    /**
     * Returns whether a host supplies the columns. If so, a column with nothing saved must be requested from the host
     * instead of generated.
     */
    public boolean isHosted() {
        return definition.base() instanceof TerrainDefinition.Host;
    }

    public Column generate(int columnX, int columnZ) {
        return overlay(baseGenerator.column(columnX, columnZ), columnX, columnZ);
    }

    /** Returns the relative cost of generating one column, where the shared column of flat terrain costs 1. */
    int cost() {
        return baseGenerator.sharedColumn() == null ? COMPUTED_COLUMN_COST : 1;
    }

    /** Estimates the bytes that a column will take, before it has been generated. */
    int expectedColumnBytes() {
        return baseGenerator.sharedColumn() == null ? COMPUTED_COLUMN_BYTES : 0;
    }

    /**
     * Returns the bytes that a column takes, not counting the parts that it shares with all other columns of flat
     * terrain.
     */
    @SuppressWarnings("ReferenceEquality") // An equal copy takes memory of its own.
    int ownBytesOf(Column column) {
        var shared = baseGenerator.sharedColumn();
        if (column == shared) {
            return 0;
        }
        int bytes = Column.BYTES_WITHOUT_CHUNKS;
        for (int chunkY = 0; chunkY < Column.CHUNKS; chunkY++) {
            var chunk = column.chunk(chunkY);
            bytes += chunk.isUniform() || (shared != null && chunk == shared.chunk(chunkY)) ? 0 : chunk.bytes();
        }
        return bytes;
    }

    /** Applies the definition's fills, and then its models, to a column. */
    public Column overlay(Column supplied, int columnX, int columnZ) {
        var builder = new ColumnBuilder(supplied, columnX, columnZ);
        definition.fills().forEach(fill -> builder.fill(fill.box(), fill.block()));
        definition.models().forEach(builder::placeModel);
        return builder.build();
    }

    /** Returns the highest block that is not air, without generating a column. Edits are not taken into account. */
    public Surface surfaceAt(int x, int z) {
        int height = baseGenerator.heightAt(x, z);
        var fills = definition.fills().stream()
                .filter(fill -> spans(fill.box(), x, z))
                .toList();
        var models = definition.models().stream()
                .filter(model -> spans(model.box(), x, z))
                .toList();
        int top = fills.isEmpty() && models.isEmpty() ? baseGenerator.skyAbove(height) : Column.HEIGHT;
        for (int y = Math.min(top, Column.HEIGHT) - 1; y >= 0; y--) {
            var block = overlaid(baseGenerator.blockAt(y, height), fills, models, x, y, z);
            if (!block.equals(Block.AIR)) {
                return new Surface(block, y + 1);
            }
        }
        return new Surface(Block.AIR, 0);
    }

    /** Returns the y just above the base terrain's ground, ignoring water, fills and models. */
    public int groundHeightAt(int x, int z) {
        return baseGenerator.heightAt(x, z);
    }

    private static Block overlaid(Block base, List<Fill> fills, List<Model> models, int x, int y, int z) {
        var block = base;
        for (var fill : fills) {
            block = fill.box().contains(x, y, z) ? fill.block() : block;
        }
        for (var model : models) {
            var voxel = model.blockAt(x, y, z);
            block = voxel == null ? block : voxel;
        }
        return block;
    }

    private static boolean spans(Box box, int x, int z) {
        return box.contains(x, box.min().y(), z);
    }
}
