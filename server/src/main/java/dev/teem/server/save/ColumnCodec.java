package dev.teem.server.save;

import dev.teem.content.Block;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.storage.v1.ColumnRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Converts the edited chunks of a terrain column to and from a protobuf message. Blocks are stored by name, so the
 * content may add and reorder them.
 */
final class ColumnCodec {
    private ColumnCodec() {}

    /** Returns the y index of each edited chunk. */
    static IntStream editedChunks(SavedColumn saved) {
        return IntStream.range(0, Column.CHUNKS).filter(chunkY -> (saved.editedMask() & (1 << chunkY)) != 0);
    }

    static ColumnRecord encode(SavedColumn saved) {
        var record = ColumnRecord.newBuilder().setX(saved.columnX()).setZ(saved.columnZ());
        editedChunks(saved)
                .forEach(
                        chunkY -> record.addChunks(encode(chunkY, saved.column().chunk(chunkY))));
        return record.build();
    }

    /** Decodes a column. Chunks that were not edited are air in the result. */
    static SavedColumn decode(ColumnRecord record, String space, Function<String, Block> blocks) {
        var chunks = new HashMap<Integer, Chunk>();
        int editedMask = 0;
        for (var chunk : record.getChunksList()) {
            check(chunk.getY() >= 0 && chunk.getY() < Column.CHUNKS, "a chunk lies outside its column");
            check(chunks.put(chunk.getY(), decode(chunk, blocks)) == null, "a chunk is there twice");
            editedMask |= 1 << chunk.getY();
        }
        return new SavedColumn(space, record.getX(), record.getZ(), editedMask, Column.AIR.with(chunks));
    }

    private static ColumnRecord.Chunk encode(int chunkY, Chunk chunk) {
        var record = ColumnRecord.Chunk.newBuilder().setY(chunkY);
        chunk.palette().forEach(block -> record.addPalette(block.name()));
        int start = 0;
        for (int cell = 1; cell <= Chunk.CELLS; cell++) {
            if (cell == Chunk.CELLS || chunk.paletteIndex(cell) != chunk.paletteIndex(start)) {
                record.addRuns(cell - start).addRuns(chunk.paletteIndex(start));
                start = cell;
            }
        }
        return record.build();
    }

    private static Chunk decode(ColumnRecord.Chunk record, Function<String, Block> blocks) {
        var palette = record.getPaletteList().stream().map(blocks).toList();
        var cells = new Block[Chunk.CELLS];
        int filled = 0;
        check(record.getRunsCount() % 2 == 0, "a chunk's runs are not pairs");
        for (int at = 0; at < record.getRunsCount(); at += 2) {
            int length = record.getRuns(at);
            int index = record.getRuns(at + 1);
            check(length > 0 && length <= Chunk.CELLS - filled, "a chunk has too many cells");
            check(index >= 0 && index < palette.size(), "a chunk has a block that is not in its palette");
            Arrays.fill(cells, filled, filled + length, palette.get(index));
            filled += length;
        }
        check(filled == Chunk.CELLS, "a chunk has too few cells");
        return Chunk.of(cells);
    }

    private static void check(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
