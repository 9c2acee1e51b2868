package dev.teem.storage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * One block of a file in RocksDB's log format. Only the file's last block is shorter than {@link #BYTES}. Positions
 * count from the start of the block.
 *
 * <p>A record lies within a block, after a header of checksum (4 bytes), length (2) and type (1). A commit that does
 * not fit is split into one record for each block that it touches.
 */
final class LogBlock {
    static final int BYTES = 32 * 1024;
    static final int HEADER_BYTES = 7;

    /** A disk writes a sector whole or not at all, and the sectors of one write in any order. */
    private static final int SECTOR_BYTES = 512;

    private static final byte[] ZEROS = new byte[SECTOR_BYTES];
    private static final int TYPE_FULL = 1;
    private static final int TYPE_FIRST = 2;
    private static final int TYPE_MIDDLE = 3;

    private final ByteBuffer bytes;

    LogBlock(byte[] content) {
        bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the offset in the file at which a commit of this length ends. Its first header is at {@code start}. */
    static long endOfCommit(long start, long commitBytes) {
        long inLaterBlocks = Math.max(0, commitBytes - (BYTES - start % BYTES - HEADER_BYTES));
        long laterRecords = (inLaterBlocks + BYTES - HEADER_BYTES - 1) / (BYTES - HEADER_BYTES);
        return start + commitBytes + (1 + laterRecords) * HEADER_BYTES;
    }

    int size() {
        return bytes.capacity();
    }

    boolean hasHeader(int at) {
        return at + HEADER_BYTES <= size();
    }

    boolean fits(int at) {
        return hasHeader(at) && end(at) <= size();
    }

    int end(int at) {
        return at + HEADER_BYTES + Short.toUnsignedInt(bytes.getShort(at + 4));
    }

    ByteBuffer payload(int at) {
        return bytes.slice(at + HEADER_BYTES, end(at) - at - HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    boolean startsCommit(int at) {
        return type(at) == TYPE_FULL || type(at) == TYPE_FIRST;
    }

    boolean endsCommit(int at) {
        return type(at) != TYPE_FIRST && type(at) != TYPE_MIDDLE;
    }

    boolean isIntact(int at) {
        return fits(at) && type(at) != 0 && matchesChecksum(at, end(at));
    }

    /**
     * Returns whether an intact record follows in this block. It tries every position, since a broken header does not
     * say where the next record is.
     */
    boolean hasIntactRecordAfter(int at) {
        return IntStream.range(at + 1, size()).anyMatch(this::isIntact);
    }

    boolean matchesChecksum(int at, int end) {
        int type = at + HEADER_BYTES - 1;
        var crc = new CRC32C();
        crc.update(bytes.array(), type, end - type);
        return bytes.getInt(at) == Integer.rotateRight((int) crc.getValue(), 15) + 0xa282ead8; // RocksDB's mask.
    }

    /**
     * Returns whether part of this range lies in a sector that was never written, and so reads as zeros. The range's
     * first sector may still hold earlier, synced records before {@code from}.
     */
    boolean hasUnwrittenSector(int from, int to) {
        for (int start = from; start < to; ) {
            int end = Math.min(size(), (start / SECTOR_BYTES + 1) * SECTOR_BYTES);
            if (Arrays.equals(bytes.array(), start, end, ZEROS, 0, end - start)) {
                return true;
            }
            start = end;
        }
        return false;
    }

    private int type(int at) {
        return bytes.get(at + HEADER_BYTES - 1);
    }
}
