package dev.teem.server.replication;

import dev.teem.content.Block;
import dev.teem.protocol.v1.BlockChange;
import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.ChunkEdit;
import java.util.IdentityHashMap;
import java.util.function.Consumer;

/**
 * Encodes terrain chunks and their edits as fields of a Frame. A chunk is immutable, so its palette and runs are
 * encoded once and cached by object identity. The cache has two generations: when the young one is full, the old one is
 * discarded.
 */
final class ChunkEncoding {

    /**
     * About how much heap a cache entry keeps alive besides its encoded bytes, if the terrain no longer references its
     * chunk.
     */
    private static final int RETAINED_CHUNK_BYTES = 3 << 10;

    private final long generationBytes;
    private final Consumer<Block> blockListener;
    private final Encoder scratch = new Encoder();
    private IdentityHashMap<Chunk, byte[]> young = new IdentityHashMap<>();
    private IdentityHashMap<Chunk, byte[]> old = new IdentityHashMap<>();
    private long youngBytes;
    private long cacheMisses;

    /** Creates the encoder. The listener is called for every kind of block before that block's name is first sent. */
    ChunkEncoding(Consumer<Block> blockListener, long cacheBytes) {
        this.generationBytes = cacheBytes / 2;
        this.blockListener = blockListener;
    }

    /** Returns the number of cache misses so far. */
    long cacheMisses() {
        return cacheMisses;
    }

    void chunk(Encoder out, int chunkX, int chunkY, int chunkZ, Chunk chunk) {
        int message = out.open(Frame.CHUNKS_FIELD_NUMBER);
        out.point(
                dev.teem.protocol.v1.Chunk.ORIGIN_FIELD_NUMBER,
                chunkX * Chunk.SIDE,
                chunkY * Chunk.SIDE,
                chunkZ * Chunk.SIDE);
        out.raw(bodyOf(chunk));
        out.close(message);
    }

    /**
     * Writes the cells that changed, or the whole chunk if that is shorter. Returns the slice of {@code out} that was
     * written.
     */
    long edit(Encoder out, ChunkEdit edit) {
        int start = out.size();
        chunk(out, edit.chunkX(), edit.chunkY(), edit.chunkZ(), edit.after());
        int whole = out.size();
        out.rewind(start);
        var before = edit.before().palette();
        var after = edit.after().palette();
        for (int cell = 0; cell < Chunk.CELLS && out.size() <= whole; cell++) {
            String block = after.get(edit.after().paletteIndex(cell)).name();
            if (!block.equals(before.get(edit.before().paletteIndex(cell)).name())) {
                blockChange(out, edit, cell, block);
            }
        }
        if (out.size() > whole) {
            out.rewind(start);
            chunk(out, edit.chunkX(), edit.chunkY(), edit.chunkZ(), edit.after());
        }
        return out.sliceFrom(start);
    }

    private static void blockChange(Encoder out, ChunkEdit edit, int cell, String block) {
        int change = out.open(Frame.BLOCK_CHANGES_FIELD_NUMBER);
        out.point(
                BlockChange.CELL_FIELD_NUMBER,
                edit.chunkX() * Chunk.SIDE + (cell & 15),
                edit.chunkY() * Chunk.SIDE + (cell >> 8),
                edit.chunkZ() * Chunk.SIDE + (cell >> 4 & 15));
        out.text(BlockChange.BLOCK_FIELD_NUMBER, block);
        out.close(change);
    }

    private byte[] bodyOf(Chunk chunk) {
        byte[] body = young.get(chunk);
        if (body == null) {
            body = old.remove(chunk);
            body = body == null ? encode(chunk) : body;
            if (youngBytes >= generationBytes) {
                old = young;
                young = new IdentityHashMap<>();
                youngBytes = 0;
            }
            young.put(chunk, body);
            youngBytes += body.length + RETAINED_CHUNK_BYTES;
        }
        return body;
    }

    private byte[] encode(Chunk chunk) {
        cacheMisses++;
        scratch.clear();
        for (var block : chunk.palette()) {
            blockListener.accept(block);
            scratch.presentText(dev.teem.protocol.v1.Chunk.PALETTE_FIELD_NUMBER, block.name());
        }
        int runs = scratch.open(dev.teem.protocol.v1.Chunk.RUNS_FIELD_NUMBER);
        for (int first = 0, next; first < Chunk.CELLS; first = next) {
            int index = chunk.paletteIndex(first);
            next = chunk.isUniform() ? Chunk.CELLS : first + 1;
            while (next < Chunk.CELLS && chunk.paletteIndex(next) == index) {
                next++;
            }
            scratch.varint(index);
            scratch.varint(next - first);
        }
        scratch.close(runs);
        return scratch.toArray();
    }
}
