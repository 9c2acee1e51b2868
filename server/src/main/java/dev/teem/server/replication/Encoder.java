package dev.teem.server.replication;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.MessageLite;
import dev.teem.server.net.transport.Outbox;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Writes Protobuf fields into a reusable buffer. The methods named for a type omit its default value, as Protobuf does.
 * Those named {@code present...} always write the value, for optional fields and map entries.
 *
 * <p>A <i>slice</i> is a range of the buffer, packed into one {@code long}: the start offset in the high 32 bits, and
 * the length in the low 32. It is valid until the next {@link #clear}.
 */
final class Encoder {
    static final int LENGTH_DELIMITED = 2;

    private static final int VARINT = 0;
    private static final int FIXED_32 = 5;
    private static final int INITIAL_BYTES = 256;
    private static final int MAX_IDLE_BYTES = 1 << 20;

    private static final int SEGMENT_BYTES = 256 << 10;

    private byte[] bytes = new byte[INITIAL_BYTES];
    private int size;

    /**
     * The segments written before {@link #bytes}, and their total length. Sizes and slices count from the start of the
     * first segment.
     */
    private final List<byte[]> segments = new ArrayList<>();

    private int segmentedBytes;

    static int tag(int field, int wireType) {
        return field << 3 | wireType;
    }

    static int lengthOf(long slice) {
        return (int) slice;
    }

    int size() {
        return segmentedBytes + size;
    }

    /** Empties the buffer. A buffer that grew during a burst shrinks again once the burst is over. */
    void clear() {
        if (bytes.length > MAX_IDLE_BYTES && size < bytes.length / 8) {
            bytes = new byte[MAX_IDLE_BYTES];
        }
        size = 0;
        segments.clear();
        segmentedBytes = 0;
    }

    /**
     * Moves the written bytes to a separate segment if they are many, so that a large snapshot does not need one
     * ever-doubling array. Call it only between fields, and not on an encoder that is later rewound past this point or
     * read by {@link #toArray}.
     */
    void endSegmentIfLarge() {
        if (size >= SEGMENT_BYTES) {
            segments.add(Arrays.copyOf(bytes, size));
            segmentedBytes += size;
            size = 0;
        }
    }

    /** Discards everything written since the buffer had this size. */
    void rewind(int earlierSize) {
        size = earlierSize - segmentedBytes;
    }

    /** Returns the slice that was written since the buffer had this size. */
    long sliceFrom(int earlierSize) {
        return slice(earlierSize, size());
    }

    static long slice(int start, int end) {
        return (long) start << 32 | (end - start);
    }

    static int startOf(long slice) {
        return (int) (slice >>> 32);
    }

    void appendTo(Outbox outbox, LongArrayList slices) {
        for (int i = 0; i < slices.size(); i++) {
            appendTo(outbox, slices.getLong(i));
        }
    }

    void appendTo(Outbox outbox, long slice) {
        int start = startOf(slice);
        int end = start + lengthOf(slice);
        for (int i = 0, segmentStart = 0; start < Math.min(end, segmentedBytes); i++) {
            byte[] segment = segments.get(i);
            int length = Math.min(end, segmentStart + segment.length) - start;
            if (length > 0) {
                outbox.append(segment, start - segmentStart, length);
                start += length;
            }
            segmentStart += segment.length;
        }
        if (start < end) {
            outbox.append(bytes, start - segmentedBytes, end - start);
        }
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    void unsigned(int field, long value) {
        if (value != 0) {
            presentUnsigned(field, value);
        }
    }

    void presentUnsigned(int field, long value) {
        varint(tag(field, VARINT));
        varint(value);
    }

    void signed(int field, int value) {
        unsigned(field, Integer.toUnsignedLong(CodedOutputStream.encodeZigZag32(value)));
    }

    void flag(int field, boolean value) {
        unsigned(field, value ? 1 : 0);
    }

    void real(int field, float value) {
        int bits = Float.floatToRawIntBits(value);
        if (bits != 0) {
            varint(tag(field, FIXED_32));
            ensureCapacity(Integer.BYTES);
            for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
                bytes[size++] = (byte) (bits >>> shift);
            }
        }
    }

    void text(int field, String value) {
        if (!value.isEmpty()) {
            presentText(field, value);
        }
    }

    void presentText(int field, String value) {
        presentBytes(field, value.getBytes(StandardCharsets.UTF_8));
    }

    void presentBytes(int field, byte[] value) {
        varint(tag(field, LENGTH_DELIMITED));
        varint(value.length);
        raw(value);
    }

    /** Writes a generated message, for messages too rare to be worth encoding by hand. */
    void message(int field, MessageLite message) {
        presentBytes(field, message.toByteArray());
    }

    /** Writes a Position or a Cell, which have the same layout. */
    void point(int field, int x, int y, int z) {
        int point = open(field);
        signed(1, x);
        signed(2, y);
        signed(3, z);
        close(point);
    }

    /** Begins a nested message or a packed list. Give the result to {@link #close}. */
    int open(int field) {
        varint(tag(field, LENGTH_DELIMITED));
        ensureCapacity(1);
        return ++size;
    }

    /**
     * Ends a nested message or a packed list by filling in its length. One byte was reserved for the length, which is
     * nearly always enough; otherwise the body is shifted.
     */
    void close(int body) {
        int length = size - body;
        int more = CodedOutputStream.computeUInt32SizeNoTag(length) - 1;
        if (more > 0) {
            ensureCapacity(more);
            System.arraycopy(bytes, body, bytes, body + more, length);
            size += more;
        }
        putVarint(body - 1, length);
    }

    void varint(long value) {
        ensureCapacity(10);
        size = putVarint(size, value);
    }

    /** Appends fields that are already encoded. */
    void raw(byte[] encoded) {
        ensureCapacity(encoded.length);
        System.arraycopy(encoded, 0, bytes, size, encoded.length);
        size += encoded.length;
    }

    private int putVarint(int at, long value) {
        for (; (value & ~0x7FL) != 0; value >>>= 7) {
            bytes[at++] = (byte) (value | 0x80);
        }
        bytes[at] = (byte) value;
        return at + 1;
    }

    private void ensureCapacity(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
        }
    }
}
