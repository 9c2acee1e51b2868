package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Model;
import java.util.List;

/** Makes columns from a definition and a seed, and from nothing else. Immutable: workers may call it at any time. */
public final class Generator {
    /**
     * What is seen from above.
     *
     * @param height the y just over the block, or 0 where there is only air
     */
    public record Surface(Block block, int height) {}

    /** Computing a column takes about this many times as long as handing out one that is the same everywhere. */
    private static final int COMPUTED_COLUMN_COST = 8;

    /** The memory of a typical column of hills. */
    private static final int COMPUTED_COLUMN_BYTES = 3072;

    private final TerrainDefinition definition;
    private final Landscape landscape;

    public Generator(TerrainDefinition definition, long seed) {
        this.definition = definition;
        this.landscape = Landscape.of(definition.base(), seed);
    }

    /** Whether a host supplies the columns, so that one with nothing saved is not to be generated. */
    public boolean isHosted() {
        return definition.base() instanceof TerrainDefinition.Host;
    }

    public Column generate(int columnX, int columnZ) {
        return overlay(landscape.column(columnX, columnZ), columnX, columnZ);
    }

    /** The work of generating one column. */
    int cost() {
        return landscape.sharedColumn() == null ? COMPUTED_COLUMN_COST : 1;
    }

    /** The memory that a column will probably take, before it has been generated. */
    int expectedColumnBytes() {
        return landscape.sharedColumn() == null ? COMPUTED_COLUMN_BYTES : 0;
    }

    /** The memory of a column, without the parts that it shares with all other columns of level ground. */
    @SuppressWarnings("ReferenceEquality") // An equal copy takes memory of its own.
    int ownBytesOf(Column column) {
        var shared = landscape.sharedColumn();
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

    /** Lays the fills and then the models over a column. */
    public Column overlay(Column supplied, int columnX, int columnZ) {
        var draft = new Draft(supplied, columnX, columnZ);
        definition.fills().forEach(fill -> draft.fill(fill.box(), fill.block()));
        definition.models().forEach(draft::lay);
        return draft.finish();
    }

    /** The highest block that is not air, found without making a column. It knows nothing of edits. */
    public Surface surfaceAt(int x, int z) {
        int height = landscape.heightAt(x, z);
        var fills = definition.fills().stream()
                .filter(fill -> spans(fill.box(), x, z))
                .toList();
        var models = definition.models().stream()
                .filter(model -> spans(model.box(), x, z))
                .toList();
        int top = fills.isEmpty() && models.isEmpty() ? landscape.skyAbove(height) : Column.HEIGHT;
        for (int y = Math.min(top, Column.HEIGHT) - 1; y >= 0; y--) {
            var block = overlaid(landscape.blockAt(y, height), fills, models, x, y, z);
            if (!block.equals(Block.AIR)) {
                return new Surface(block, y + 1);
            }
        }
        return new Surface(Block.AIR, 0);
    }

    /** The y just over the base's own ground, under any water, fill or model. */
    public int groundHeightAt(int x, int z) {
        return landscape.heightAt(x, z);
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
