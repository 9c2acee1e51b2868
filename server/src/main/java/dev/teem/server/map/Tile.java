package dev.teem.server.map;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.content.Content;
import dev.teem.server.admin.http.AdminResponse;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Generator;
import dev.teem.server.core.terrain.Terrain;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A square of terrain seen from above, which the live map's page shades and draws. The constructor runs on the tick
 * thread and only looks up the terrain columns that are in memory. Columns are immutable, so a worker thread can then
 * sample them, and it samples the terrain generator wherever no column is in memory.
 *
 * <p>A sample is six bytes: red, green and blue, the y of the highest block, the depth of the liquid there, and the
 * light that the block gives off, or {@link #VOID} if there is no block. Samples are in rows, with x varying fastest.
 */
final class Tile {
    static final int SIDE = 64;
    /** Samples beyond each edge, so that slopes and shadows run on from tile to tile. */
    static final int MARGIN = 6;

    static final int SPAN = SIDE + 2 * MARGIN;
    static final int SAMPLE_BYTES = 6;
    static final int VOID = 255;
    private static final int MAX_STEP = 64;

    /** Where the samples lie: {@code step} blocks apart, from the tile's lowest corner. */
    record Grid(int x, int z, int step) {
        static Grid of(Query query) {
            int limit = Cell.MAX_COORDINATE + SIDE * MAX_STEP;
            return new Grid(
                    query.integer("x", -limit, limit),
                    query.integer("z", -limit, limit),
                    query.integer("step", 1, MAX_STEP));
        }

        int xAt(int index) {
            return x + (index - MARGIN) * step;
        }

        int zAt(int index) {
            return z + (index - MARGIN) * step;
        }
    }

    private final Grid grid;
    private final Content content;
    private final Generator generator;
    private final Long2ObjectMap<Column> columns = new Long2ObjectOpenHashMap<>();

    Tile(Grid grid, Content content, Terrain terrain) {
        this.grid = grid;
        this.content = content;
        this.generator = terrain.generator();
        for (int row = 0; row < SPAN; row++) {
            if (row == 0 || grid.zAt(row) >> 4 != grid.zAt(row - 1) >> 4) {
                copyRow(terrain, grid.zAt(row) >> 4);
            }
        }
    }

    private void copyRow(Terrain terrain, int columnZ) {
        for (int i = 0; i < SPAN; i++) {
            int columnX = grid.xAt(i) >> 4;
            var column = i == 0 || columnX != grid.xAt(i - 1) >> 4 ? terrain.column(columnX, columnZ) : null;
            if (column != null) {
                columns.put(keyOf(columnX, columnZ), column);
            }
        }
    }

    /** Returns the samples with their version, or status 204 if the page already has that version. */
    AdminResponse toResponse(String knownVersion) {
        String version = version();
        boolean known = version.equals(knownVersion);
        return AdminResponse.of(known ? 204 : 200, "application/octet-stream", known ? new byte[0] : samples())
                .withHeader("Tile-Version", version);
    }

    /**
     * Returns a hash of object identities. An edit creates a new column and a reload creates new content, so the hash
     * changes when the tile must be sampled again.
     */
    private String version() {
        long sum = 31L * System.identityHashCode(content) + System.identityHashCode(generator);
        for (var entry : columns.long2ObjectEntrySet()) {
            sum += (31 * entry.getLongKey() + 17) * System.identityHashCode(entry.getValue());
        }
        return Long.toHexString(sum);
    }

    private byte[] samples() {
        var out = ByteBuffer.allocate(SPAN * SPAN * SAMPLE_BYTES);
        for (int row = 0; row < SPAN; row++) {
            for (int i = 0; i < SPAN; i++) {
                sample(grid.xAt(i), grid.zAt(row), out);
            }
        }
        return out.array();
    }

    private void sample(int x, int z, ByteBuffer out) {
        var column = columnAt(x >> 4, z >> 4);
        if (column == null) {
            var surface = generator.surfaceAt(x, z);
            int depth = surface.block().liquid() ? Math.max(1, surface.height() - generator.groundHeightAt(x, z)) : 0;
            write(surface.block(), Math.max(0, surface.height() - 1), depth, out);
            return;
        }
        int y = Column.HEIGHT - 1;
        while (y > 0 && column.at(x, y, z).equals(Block.AIR)) {
            y = Math.max(0, column.chunk(y >> 4).isUniform() ? y - Chunk.SIDE : y - 1);
        }
        int depth = 0;
        while (column.at(x, y - depth, z).liquid()) {
            depth++;
        }
        write(column.at(x, y, z), y, depth, out);
    }

    /**
     * Returns the column to sample, or null if the generator's surface should be used. When every cell is sampled,
     * generating the whole column is faster, and gives the true depth of a filled pond.
     */
    private @Nullable Column columnAt(int columnX, int columnZ) {
        long key = keyOf(columnX, columnZ);
        if (grid.step() == 1 && !generator.isHosted() && !columns.containsKey(key)) {
            columns.put(key, generator.generate(columnX, columnZ));
        }
        return columns.get(key);
    }

    private void write(Block found, int y, int depth, ByteBuffer out) {
        var block = Objects.requireNonNullElse(content.block(found.name()), found);
        out.put((byte) (block.rgb() >> 16)).putShort((short) block.rgb());
        out.put((byte) y).put((byte) Math.min(255, depth));
        out.put((byte) (block.equals(Block.AIR) ? VOID : block.light()));
    }

    private static long keyOf(int columnX, int columnZ) {
        return (long) columnX << 32 | (columnZ & 0xFFFF_FFFFL);
    }
}
