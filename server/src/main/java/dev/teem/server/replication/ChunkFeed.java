package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams terrain to one client. It tracks which chunks in a cube around the client have been sent and which are
 * pending, and sends the nearest first. The pending set is recomputed only when the cube moves or a column is loaded.
 */
final class ChunkFeed {
    private static final int MOST_BYTES_A_FRAME = 1 << 20;

    /** For each column, a bit for each chunk that the client has. */
    private final Long2IntOpenHashMap held = new Long2IntOpenHashMap(2);

    /** The chunks still to be sent, with one bit for each rank in the {@link ChunkOrder}. */
    private final BitSet due = new BitSet(0);

    private final List<Cell> dropped = new ArrayList<>();

    // The cube's center and radius, in chunks.
    private int middleX;
    private int middleY;
    private int middleZ;
    private int radius;

    private @Nullable Box cells;

    /** Returns a box that touches all the columns of the cube, or null if the client wants no terrain. */
    @Nullable
    Box cells() {
        return cells;
    }

    int radius() {
        return radius;
    }

    /** Clears all state, because the client is about to discard every chunk. */
    void forget() {
        held.clear();
        due.clear();
        dropped.clear();
        radius = 0;
        cells = null;
    }

    /** Centers the cube on a point's chunk, and returns whether the cube changed. A radius of 0 means no terrain. */
    boolean follow(Terrain terrain, Position point, int newRadius) {
        int x = point.cellX() >> 4;
        int y = point.cellY() >> 4;
        int z = point.cellZ() >> 4;
        if (newRadius == radius && (radius == 0 || (x == middleX && y == middleY && z == middleZ))) {
            return false;
        }
        middleX = x;
        middleY = y;
        middleZ = z;
        radius = newRadius;
        cells = radius == 0 ? null : Boxes.around(point.cell(), radius * Chunk.SIDE);
        dropOutsiders();
        due.clear();
        for (int columnX = x - radius; columnX <= x + radius; columnX++) {
            for (int columnZ = z - radius; columnZ <= z + radius; columnZ++) {
                int missing = wantedOf(columnX, columnZ) & ~held.get(key(columnX, columnZ));
                if (missing != 0 && terrain.column(columnX, columnZ) != null) {
                    markDue(columnX, columnZ, missing);
                }
            }
        }
        return true;
    }

    /**
     * Queues a newly loaded column's chunks. The column may have changed since it was unloaded, so any chunks of it
     * that the client has are dropped first.
     */
    void noteArrival(int columnX, int columnZ) {
        drop(columnX, columnZ, held.remove(key(columnX, columnZ)));
        markDue(columnX, columnZ, wantedOf(columnX, columnZ));
    }

    boolean holds(int chunkX, int chunkY, int chunkZ) {
        return (held.get(key(chunkX, chunkZ)) >> chunkY & 1) != 0;
    }

    boolean hasNews() {
        return !due.isEmpty() || !dropped.isEmpty();
    }

    /** Writes the chunks that the client must drop, and then up to {@code most} of the nearest pending chunks. */
    void write(Encoder out, Terrain terrain, ChunkEncoding chunks, int most) {
        dropped.forEach(origin -> out.point(Frame.DROPPED_CHUNKS_FIELD_NUMBER, origin.x(), origin.y(), origin.z()));
        dropped.clear();
        int full = out.size() + MOST_BYTES_A_FRAME;
        int sent = 0;
        for (int rank = due.nextSetBit(0); rank >= 0 && sent < most && out.size() < full; rank = due.nextSetBit(rank)) {
            due.clear(rank);
            var chunk = ChunkOrder.of(radius).offsetOf(rank).plus(middleX, middleY, middleZ);
            var column = terrain.column(chunk.x(), chunk.z());
            if (column != null) {
                chunks.chunk(out, chunk.x(), chunk.y(), chunk.z(), column.chunk(chunk.y()));
                long key = key(chunk.x(), chunk.z());
                held.put(key, held.get(key) | 1 << chunk.y());
                sent++;
            }
        }
    }

    private void dropOutsiders() {
        for (var columns = held.long2IntEntrySet().fastIterator(); columns.hasNext(); ) {
            var column = columns.next();
            int columnX = (int) (column.getLongKey() >> 32);
            int columnZ = (int) column.getLongKey();
            int kept = column.getIntValue() & wantedOf(columnX, columnZ);
            drop(columnX, columnZ, column.getIntValue() & ~kept);
            if (kept == 0) {
                columns.remove();
            } else {
                column.setValue(kept);
            }
        }
    }

    private void drop(int columnX, int columnZ, int chunks) {
        for (int left = chunks; left != 0; left &= left - 1) {
            int chunkY = Integer.numberOfTrailingZeros(left);
            dropped.add(new Cell(columnX * Chunk.SIDE, chunkY * Chunk.SIDE, columnZ * Chunk.SIDE));
        }
    }

    private void markDue(int columnX, int columnZ, int chunks) {
        var order = ChunkOrder.of(radius);
        for (int left = chunks; left != 0; left &= left - 1) {
            due.set(order.rankOf(columnX - middleX, Integer.numberOfTrailingZeros(left) - middleY, columnZ - middleZ));
        }
    }

    /** Returns a mask with a bit for each chunk of the column that lies in the cube. */
    private int wantedOf(int columnX, int columnZ) {
        int lowest = Math.max(0, middleY - radius);
        int highest = Math.min(Column.CHUNKS - 1, middleY + radius);
        boolean near = Math.abs(columnX - middleX) <= radius && Math.abs(columnZ - middleZ) <= radius;
        return radius > 0 && near && lowest <= highest ? (2 << highest) - (1 << lowest) : 0;
    }

    private static long key(int columnX, int columnZ) {
        return (long) columnX << 32 | Integer.toUnsignedLong(columnZ);
    }
}
