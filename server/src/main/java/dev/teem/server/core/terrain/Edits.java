package dev.teem.server.core.terrain;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies edits to the terrain columns of one space. It records the changed boxes and chunks until the tick collects
 * them for the space's other systems and for clients.
 */
final class Edits {
    private record ColumnPosition(int x, int z) {}

    private final ColumnCache cache;
    private final List<Box> boxes = new ArrayList<>();
    private final Long2ObjectLinkedOpenHashMap<ChunkEdit> byChunk = new Long2ObjectLinkedOpenHashMap<>(2);

    private final Map<ColumnPosition, ColumnBuilder> builders = new LinkedHashMap<>();
    private int stagedChunks;

    Edits(ColumnCache cache) {
        this.cache = cache;
    }

    /**
     * Stages a fill in a {@link ColumnBuilder} for each column that it changes. Returns how many more chunks must be
     * packed because of the fill.
     */
    int stage(Box cells, Block block) {
        boolean changed = false;
        int newChunks = 0;
        for (int x = cells.min().x() >> 4; x <= cells.max().x() >> 4; x++) {
            for (int z = cells.min().z() >> 4; z <= cells.max().z() >> 4; z++) {
                var builder = stagedBuilderOf(x, z);
                if (builder == null) {
                    builder = new ColumnBuilder(residentColumn(x, z), x, z);
                }
                if (!builder.isFilledWith(cells, block)) {
                    changed = true;
                    newChunks += stage(new ColumnPosition(x, z), builder, cells, block);
                }
            }
        }
        if (changed) {
            boxes.add(cells);
        }
        return newChunks;
    }

    private int stage(ColumnPosition position, ColumnBuilder builder, Box cells, Block block) {
        int before = builder.alteredChunks();
        builder.fill(cells, block);
        builders.put(position, builder);
        int newChunks = builder.alteredChunks() - before;
        stagedChunks += newChunks;
        if (stagedChunks >= Terrain.MAX_STAGED_CHUNKS) {
            applyStaged();
        }
        return newChunks;
    }

    @Nullable
    ColumnBuilder stagedBuilderOf(int columnX, int columnZ) {
        return builders.isEmpty() ? null : builders.get(new ColumnPosition(columnX, columnZ));
    }

    /** Applies the staged fills: packs each changed chunk once, and stores its column. */
    void applyStaged() {
        builders.forEach((position, builder) -> {
            var after = builder.build();
            int editedMask = recordChunkEdits(position.x, position.z, residentColumn(position.x, position.z), after);
            if (editedMask != 0) {
                cache.store(position.x, position.z, after, editedMask);
            }
        });
        builders.clear();
        stagedChunks = 0;
    }

    private Column residentColumn(int columnX, int columnZ) {
        return requireNonNull(cache.column(columnX, columnZ), "terrain that is not resident was edited");
    }

    void put(int columnX, int columnZ, Column column) {
        var before = cache.column(columnX, columnZ);
        if (before == null || recordChunkEdits(columnX, columnZ, before, column) != 0) {
            boxes.add(Column.cellsOf(columnX, columnZ));
        }
        cache.store(columnX, columnZ, column, Column.ALL_CHUNKS);
    }

    List<Box> takeBoxes() {
        var taken = List.copyOf(boxes);
        boxes.clear();
        return taken;
    }

    List<ChunkEdit> takeChunkEdits() {
        if (byChunk.isEmpty()) {
            return List.of();
        }
        var taken = byChunk.values().stream()
                .filter(edit -> !edit.before().equals(edit.after()))
                .toList();
        byChunk.clear();
        byChunk.trim();
        return taken;
    }

    /** Records a {@link ChunkEdit} for each chunk that differs, and returns a mask with one bit for each such chunk. */
    private int recordChunkEdits(int columnX, int columnZ, Column before, Column after) {
        int editedMask = 0;
        for (int chunkY = 0; chunkY < Column.CHUNKS; chunkY++) {
            if (!before.chunk(chunkY).equals(after.chunk(chunkY))) {
                editedMask |= 1 << chunkY;
                long key = Regions.key(columnX, chunkY, columnZ);
                var earlier = byChunk.get(key);
                var first = earlier == null ? before.chunk(chunkY) : earlier.before();
                byChunk.put(key, new ChunkEdit(columnX, chunkY, columnZ, first, after.chunk(chunkY)));
            }
        }
        return editedMask;
    }
}
