package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.atMost;
import static dev.teem.server.net.validation.FieldChecks.cell;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;
import static dev.teem.server.net.validation.FieldChecks.requiredName;

import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.PutColumn;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.PutColumnCommand;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.net.validation.Failures;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code PutColumn} message, with which a host (the studio's game logic) supplies or replaces one column of
 * terrain, 16 by 16 blocks, and translates it to {@link PutColumnCommand}.
 */
record PutColumnHandler(PutColumn column) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        Cell origin = column.getOrigin();
        Failure failure = first(name("space", column.getSpace()), cell("origin", column.hasOrigin(), origin));
        if (failure == null && (origin.getX() % Chunk.SIDE != 0 || origin.getZ() % Chunk.SIDE != 0)) {
            return Failures.malformed("a column's x and z must be multiples of 16");
        }
        var heights = new HashSet<Integer>();
        for (int i = 0; failure == null && i < column.getChunksCount(); i++) {
            var chunk = column.getChunks(i);
            failure = first(checkOrigin(chunk, origin), checkPalette(chunk), checkRuns(chunk));
            if (failure == null && !heights.add(chunk.getOrigin().getY())) {
                return Failures.malformed("two chunks have the same origin");
            }
        }
        return failure;
    }

    @Override
    public Command toCommand() {
        var chunks = column.getChunksList().stream()
                .map(chunk -> new PutColumnCommand.EncodedChunk(
                        chunkOf(chunk.getOrigin().getY()), chunk.getPaletteList(), chunk.getRunsList()))
                .toList();
        var origin = column.getOrigin();
        return new PutColumnCommand(
                column.getSpace(), chunkOf(origin.getX()), chunkOf(origin.getZ()), chunks, column.getOnlyIfWanted());
    }

    @Override
    public double editedCells() {
        return (double) Chunk.CELLS * column.getChunksCount();
    }

    private static @Nullable Failure checkOrigin(dev.teem.protocol.v1.Chunk chunk, Cell column) {
        Cell origin = chunk.getOrigin();
        Failure failure = cell("a chunk's origin", chunk.hasOrigin(), origin);
        if (failure == null
                && (origin.getX() != column.getX()
                        || origin.getZ() != column.getZ()
                        || origin.getY() % Chunk.SIDE != 0)) {
            return Failures.malformed("a chunk's origin must have its column's x and z, and a multiple of 16 for y");
        }
        return failure;
    }

    private static @Nullable Failure checkPalette(dev.teem.protocol.v1.Chunk chunk) {
        Failure failure = atMost("a palette's length", chunk.getPaletteCount(), Chunk.CELLS);
        for (int i = 0; failure == null && i < chunk.getPaletteCount(); i++) {
            failure = requiredName("a block's name", chunk.getPalette(i));
        }
        return failure;
    }

    private static @Nullable Failure checkRuns(dev.teem.protocol.v1.Chunk chunk) {
        if (chunk.getRunsCount() % 2 != 0) {
            return Failures.malformed("a chunk's runs must be pairs of a palette index and a length");
        }
        long cells = 0;
        for (int i = 0; i < chunk.getRunsCount(); i += 2) {
            if (Integer.toUnsignedLong(chunk.getRuns(i)) >= chunk.getPaletteCount()) {
                return Failures.malformed("a run's index is outside its chunk's palette");
            }
            cells += Integer.toUnsignedLong(chunk.getRuns(i + 1));
        }
        return cells == Chunk.CELLS
                ? null
                : Failures.malformed("a chunk's runs add up to " + cells + ", not " + Chunk.CELLS);
    }

    private static int chunkOf(int cell) {
        return Math.floorDiv(cell, Chunk.SIDE);
    }
}
