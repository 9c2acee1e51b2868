package dev.teem.server.core.terrain;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Changes columns, and keeps what changed until the other parts and the clients have been told. */
final class Edits {
    private final Residency residency;
    private final List<Box> boxes = new ArrayList<>();
    private final Long2ObjectLinkedOpenHashMap<ChunkEdit> byChunk = new Long2ObjectLinkedOpenHashMap<>(2);

    Edits(Residency residency) {
        this.residency = residency;
    }

    void fill(Box cells, Block block) {
        boolean changed = false;
        for (int x = cells.min().x() >> 4; x <= cells.max().x() >> 4; x++) {
            for (int z = cells.min().z() >> 4; z <= cells.max().z() >> 4; z++) {
                var before = requireNonNull(residency.column(x, z), "terrain that is not resident was edited");
                var draft = new Draft(before, x, z);
                draft.fill(cells, block);
                var after = draft.finish();
                int editedMask = noteChunks(x, z, before, after);
                if (editedMask != 0) {
                    residency.store(x, z, after, editedMask);
                    changed = true;
                }
            }
        }
        if (changed) {
            boxes.add(cells);
        }
    }

    void put(int columnX, int columnZ, Column column) {
        var before = residency.column(columnX, columnZ);
        if (before == null || noteChunks(columnX, columnZ, before, column) != 0) {
            boxes.add(Draft.cellsOf(columnX, columnZ));
        }
        residency.store(columnX, columnZ, column, Column.ALL_CHUNKS);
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

    /** Gives a bit for each chunk that differs. */
    private int noteChunks(int columnX, int columnZ, Column before, Column after) {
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
