package dev.teem.server.cluster.relay;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import dev.teem.server.auth.Identity;
import dev.teem.server.core.player.Resume;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Framing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one node's relay says to another's in one flush. It is encoded as the tick and then each entry's kind,
 * stream, value and payload.
 *
 * @param tick the last tick that the sender has run. It sends no frame of an earlier tick afterwards.
 */
record RelayMessage(long tick, List<Entry> entries) {
    /** A kind's position is sent on the wire, so add new ones at the end. A node skips kinds that it does not know. */
    enum Kind {
        /** To the owner: a stream begins. The payload is an {@link Opening}, and the value the latest known tick. */
        OPEN,
        /** To the owner: the payload is a ClientMessage. */
        REQUEST,
        /** To the owner: the value is the client's unread bytes. */
        UNREAD,
        /** To the owner: the value is 1 if the client is behind, and 0 once it has caught up. */
        BEHIND,
        /** To the owner: the client has left the stream. */
        CLOSE,
        /** To the next owner, outside any stream: the payload is the {@code Resume} of a player whose client has gone. */
        ABANDON,
        /** To the front: the payload is whole framed messages, and the value the size of a snapshot among them. */
        OUTPUT,
        /** To the front: the stream is open, and the tick has had as many of its requests as the value says. */
        TAKEN,
        /** To the front: the stream ends with the {@link Move} in the payload. The value is the last {@link #TAKEN}. */
        MOVED,
        /** To the front: the stream ends with the {@link Goodbye} in the payload. */
        END
    }

    /** One piece of news about a stream. Reading the payload must not change its position. */
    record Entry(Kind kind, long stream, long value, ByteBuffer payload) {
        /** Returns an entry that does not keep the rest of its message in memory. */
        Entry copy() {
            return new Entry(kind, stream, value, ByteBuffer.wrap(payloadBytes()));
        }

        byte[] payloadBytes() {
            byte[] bytes = new byte[payload.remaining()];
            payload.duplicate().get(bytes);
            return bytes;
        }
    }

    /**
     * Who a new stream is for.
     *
     * @param resume null for a watcher
     * @param catalogHash the hash of the catalog that a player has
     */
    record Opening(
            Identity identity,
            Framing framing,
            boolean readsPackedMotions,
            @Nullable Resume resume,
            long catalogHash) {}

    /** Where a player's session goes next. */
    record Move(long node, Resume resume, long catalogHash) {}

    /** Why the owner has closed a client, with the number of a {@code Failure.Code}. */
    record Goodbye(int code, String message, Disconnect reason) {}

    private static final Kind[] KINDS = Kind.values();

    @SuppressWarnings("EnumOrdinal") // The position is a part of the protocol.
    byte[] encode() {
        int size = CodedOutputStream.computeUInt64SizeNoTag(tick);
        for (Entry entry : entries) {
            size += CodedOutputStream.computeUInt32SizeNoTag(entry.kind.ordinal())
                    + CodedOutputStream.computeUInt64SizeNoTag(entry.stream)
                    + CodedOutputStream.computeUInt64SizeNoTag(entry.value)
                    + CodedOutputStream.computeUInt32SizeNoTag(entry.payload.remaining())
                    + entry.payload.remaining();
        }
        byte[] bytes = new byte[size];
        var out = CodedOutputStream.newInstance(bytes);
        try {
            out.writeUInt64NoTag(tick);
            for (Entry entry : entries) {
                out.writeUInt32NoTag(entry.kind.ordinal());
                out.writeUInt64NoTag(entry.stream);
                out.writeUInt64NoTag(entry.value);
                out.writeUInt32NoTag(entry.payload.remaining());
                out.write(entry.payload.duplicate());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes;
    }

    /** The payloads of the result are views of the array. */
    static RelayMessage decode(byte[] bytes) {
        var in = CodedInputStream.newInstance(bytes);
        var entries = new ArrayList<Entry>();
        try {
            long tick = in.readUInt64();
            while (!in.isAtEnd()) {
                int kind = in.readUInt32();
                long stream = in.readUInt64();
                long value = in.readUInt64();
                int length = in.readUInt32();
                if (kind < KINDS.length) {
                    entries.add(new Entry(
                            KINDS[kind], stream, value, ByteBuffer.wrap(bytes, in.getTotalBytesRead(), length)));
                }
                in.skipRawBytes(length);
            }
            return new RelayMessage(tick, entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
