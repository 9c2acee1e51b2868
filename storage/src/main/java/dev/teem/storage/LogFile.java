package dev.teem.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * A file in RocksDB's log format, checked for what RocksDB lets pass: it takes a damaged length for a torn tail and a
 * zeroed header for padding, and silently drops the records behind either. Here a tail counts as torn only if nothing
 * intact follows it.
 *
 * <p>The file is a series of 32 KiB blocks. A record lies within a block, after a header of checksum (4 bytes), length
 * (2) and type (1).
 */
final class LogFile {
    private static final int BLOCK = 32 * 1024;
    private static final int HEADER = 7;
    private static final int SECTOR = 512;

    private final ByteBuffer bytes;
    private final int size;
    private final int intactEnd;

    private LogFile(byte[] content) {
        bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        size = content.length;
        int at = 0;
        while (isIntact(at)) {
            at = end(at);
            int leftInBlock = BLOCK - at % BLOCK;
            at += leftInBlock < HEADER ? leftInBlock : 0;
        }
        intactEnd = at;
    }

    static LogFile read(Path path) throws IOException {
        var log = new LogFile(Files.readAllBytes(path));
        if (log.isDamaged()) {
            throw StorageException.damaged(path, "the record at byte " + log.intactEnd + " fails its checksum");
        }
        return log;
    }

    /** In a write-ahead log, each commit opens with its sequence number. */
    OptionalLong firstSequence() {
        return intactEnd >= HEADER + Long.BYTES ? OptionalLong.of(bytes.getLong(HEADER)) : OptionalLong.empty();
    }

    /** Whether the last record runs into sectors of zeros: a power cut saved the file's new size but not its data. */
    boolean endsUnwritten() {
        if (!fits(intactEnd)) {
            return false;
        }
        int written = size;
        while (written > intactEnd && bytes.get(written - 1) == 0) {
            written--;
        }
        int firstEmptySector = (written + SECTOR - 1) / SECTOR * SECTOR;
        return written == intactEnd || firstEmptySector < end(intactEnd);
    }

    private boolean isDamaged() {
        for (int at = intactEnd + 1; at < size; at++) {
            if (isIntact(at)) {
                return true;
            }
        }
        if (fits(intactEnd)) {
            return !endsUnwritten();
        }
        // A last record that is whole but for its length was not torn.
        return intactEnd + HEADER <= size && matchesChecksum(intactEnd, size);
    }

    private boolean isIntact(int at) {
        return fits(at) && bytes.get(at + HEADER - 1) != 0 && matchesChecksum(at, end(at));
    }

    private boolean fits(int at) {
        return at + HEADER <= size && end(at) <= size && (end(at) - 1) / BLOCK == at / BLOCK;
    }

    private int end(int at) {
        return at + HEADER + Short.toUnsignedInt(bytes.getShort(at + 4));
    }

    private boolean matchesChecksum(int at, int end) {
        int type = at + HEADER - 1;
        var crc = new CRC32C();
        crc.update(bytes.array(), type, end - type);
        return bytes.getInt(at) == Integer.rotateRight((int) crc.getValue(), 15) + 0xa282ead8; // RocksDB's mask.
    }
}
