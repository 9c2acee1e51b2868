package dev.teem.storage;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.OptionalLong;

/**
 * The start of a commit in a write-ahead log. RocksDB writes a sequence number (8 bytes) and a count of changes (4).
 * Teem adds the commit's length as log data, which RocksDB keeps in the log and otherwise ignores. The length shows
 * whether a commit was the log's last, even when the headers of its later records are lost.
 */
final class CommitHeader {
    private static final int SEQUENCE_AND_COUNT_BYTES = 12;
    private static final byte TAG_LOG_DATA = 3;
    private static final int LENGTH_AT = SEQUENCE_AND_COUNT_BYTES + 2; // After the tag and the size of the log data.

    static final int BYTES = LENGTH_AT + Long.BYTES;

    private CommitHeader() {}

    /** Returns the log data that opens a commit whose changes take this many bytes. */
    static byte[] logData(long changeBytes) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(BYTES + changeBytes)
                .array();
    }

    /** Returns the commit's length, or empty if the commit states none or its first record is too short to hold it. */
    static OptionalLong length(ByteBuffer firstRecord) {
        return firstRecord.limit() >= BYTES && firstRecord.get(SEQUENCE_AND_COUNT_BYTES) == TAG_LOG_DATA
                ? OptionalLong.of(firstRecord.getLong(LENGTH_AT))
                : OptionalLong.empty();
    }

    static OptionalLong sequence(ByteBuffer firstRecord) {
        return firstRecord.limit() >= Long.BYTES ? OptionalLong.of(firstRecord.getLong(0)) : OptionalLong.empty();
    }

    /** Returns the sequence number that the following commit gets. */
    static OptionalLong nextSequence(ByteBuffer firstRecord) {
        return firstRecord.limit() >= SEQUENCE_AND_COUNT_BYTES
                ? OptionalLong.of(firstRecord.getLong(0) + firstRecord.getInt(Long.BYTES))
                : OptionalLong.empty();
    }
}
