package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.TerrainDefinition.Model;
import java.util.Arrays;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Builds an edited copy of an immutable {@link Column}. A chunk is unpacked when it is first written to, and packed
 * again once at the end.
 */
final class ColumnBuilder {
    private final Column original;
    private final Box bounds;
    private final TreeMap<Integer, Chunk> packedChunks = new TreeMap<>();
    private final TreeMap<Integer, Block[]> unpacked = new TreeMap<>();

    ColumnBuilder(Column original, int columnX, int columnZ) {
        this.original = original;
        this.bounds = Column.cellsOf(columnX, columnZ);
    }

    /** Fills the part of a box that lies in this column. */
    void fill(Box box, Block block) {
        var part = bounds.intersection(box);
        if (part == null) {
            return;
        }
        var filled = Chunk.filledWith(block);
        for (int chunkY = part.min().y() >> 4; chunkY <= part.max().y() >> 4; chunkY++) {
            int minY = Math.max(part.min().y(), chunkY * Chunk.SIDE);
            int maxY = Math.min(part.max().y(), chunkY * Chunk.SIDE + Chunk.SIDE - 1);
            if (part.sizeX() * part.sizeZ() * (maxY - minY + 1) == Chunk.CELLS) {
                unpacked.remove(chunkY);
                packedChunks.put(chunkY, filled);
                continue;
            }
            var cells = cells(chunkY);
            for (int y = minY; y <= maxY; y++) {
                for (int z = part.min().z(); z <= part.max().z(); z++) {
                    int first = Chunk.indexOf(part.min().x(), y, z);
                    Arrays.fill(cells, first, first + part.sizeX(), block);
                }
            }
        }
    }

    /** Returns whether every cell of the box that lies in this column holds the given block. */
    boolean isFilledWith(Box box, Block block) {
        var part = bounds.intersection(box);
        if (part == null) {
            return true;
        }
        for (int y = part.min().y(); y <= part.max().y(); y++) {
            for (int z = part.min().z(); z <= part.max().z(); z++) {
                for (int x = part.min().x(); x <= part.max().x(); x++) {
                    if (!blockAt(x, y, z).equals(block)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Returns a cell's block, including the changes made so far. */
    Block blockAt(int x, int y, int z) {
        var cells = unpacked.get(y >> 4);
        if (cells != null) {
            return cells[Chunk.indexOf(x, y, z)];
        }
        var chunk = packedChunks.get(y >> 4);
        return chunk == null ? original.at(x, y, z) : chunk.at(x, y, z);
    }

    /** Returns how many chunks {@link #build} has to pack or replace. */
    int alteredChunks() {
        return packedChunks.size() + unpacked.size();
    }

    /** Places the part of a voxel model that lies in this column. */
    void placeModel(Model model) {
        var part = bounds.intersection(model.box());
        if (part == null) {
            return;
        }
        for (int y = part.min().y(); y <= part.max().y(); y++) {
            var cells = cells(y >> 4);
            for (int z = part.min().z(); z <= part.max().z(); z++) {
                for (int x = part.min().x(); x <= part.max().x(); x++) {
                    var block = model.blockAt(x, y, z);
                    if (block != null) {
                        cells[Chunk.indexOf(x, y, z)] = block;
                    }
                }
            }
        }
    }

    Column build() {
        unpacked.forEach((chunkY, cells) -> packedChunks.put(chunkY, Chunk.of(cells)));
        packedChunks.entrySet().removeIf(chunk -> chunk.getValue().equals(original.chunk(chunk.getKey())));
        return original.with(packedChunks);
    }

    private Block[] cells(int chunkY) {
        return unpacked.computeIfAbsent(
                chunkY,
                y -> Objects.requireNonNullElse(packedChunks.remove(y), original.chunk(y))
                        .cells());
    }
}
