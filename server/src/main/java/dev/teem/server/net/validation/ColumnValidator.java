package dev.teem.server.net.validation;

import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.PutColumn;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/**
 * Validates a column of terrain that a host has sent, so that it can be unpacked later without further checks. Each
 * check returns a failure, or null if the column is valid.
 */
final class ColumnValidator {
    static final int CHUNK_CELLS = 4096;

    private static final int SIDE = 16;

    private ColumnValidator() {}

    static @Nullable Failure check(PutColumn column) {
        Cell origin = column.getOrigin();
        Failure failure = ProtocolLimits.first(
                ProtocolLimits.name("space", column.getSpace()),
                ProtocolLimits.cell("origin", column.hasOrigin(), origin));
        if (failure == null && (origin.getX() % SIDE != 0 || origin.getZ() % SIDE != 0)) {
            return Failures.malformed("a column's x and z must be multiples of 16");
        }
        var heights = new HashSet<Integer>();
        for (int i = 0; failure == null && i < column.getChunksCount(); i++) {
            Chunk chunk = column.getChunks(i);
            failure = ProtocolLimits.first(checkOrigin(chunk, origin), checkPalette(chunk), checkRuns(chunk));
            if (failure == null && !heights.add(chunk.getOrigin().getY())) {
                return Failures.malformed("two chunks have the same origin");
            }
        }
        return failure;
    }

    private static @Nullable Failure checkOrigin(Chunk chunk, Cell column) {
        Cell origin = chunk.getOrigin();
        Failure failure = ProtocolLimits.cell("a chunk's origin", chunk.hasOrigin(), origin);
        if (failure == null
                && (origin.getX() != column.getX() || origin.getZ() != column.getZ() || origin.getY() % SIDE != 0)) {
            return Failures.malformed("a chunk's origin must have its column's x and z, and a multiple of 16 for y");
        }
        return failure;
    }

    private static @Nullable Failure checkPalette(Chunk chunk) {
        Failure failure = ProtocolLimits.atMost("a palette's length", chunk.getPaletteCount(), CHUNK_CELLS);
        for (int i = 0; failure == null && i < chunk.getPaletteCount(); i++) {
            failure = ProtocolLimits.requiredName("a block's name", chunk.getPalette(i));
        }
        return failure;
    }

    private static @Nullable Failure checkRuns(Chunk chunk) {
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
        return cells == CHUNK_CELLS ? null : Failures.malformed("a chunk's runs add up to " + cells + ", not 4096");
    }
}
