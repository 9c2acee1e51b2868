package dev.teem.server.net;

import com.google.protobuf.CodedOutputStream;
import dev.teem.protocol.v1.ServerMessage;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Carries output from the tick thread to the event loops. All of a client's messages in one tick are collected in one
 * pooled buffer, so {@link #flush} costs one task for each event loop and one write for each client. Tick thread only.
 *
 * <p>A message is either sent whole, or begun with its length and then appended in pieces.
 */
public final class Outbox {
    private static final int MIN_BUFFER_BYTES = 256;

    private final List<Lane> lanes;
    private final Backlogs backlogs;
    private final List<List<Connection>> stagedByLane = new ArrayList<>();
    /** Null while the message that was begun is for a closed connection. */
    private @Nullable ByteBuf filling;

    private int owed;
    private long stagedBytes;

    /** Flushed, and not yet taken by the event loops. */
    private final AtomicLong inTransitBytes = new AtomicLong();

    Outbox(List<Lane> lanes, Backlogs backlogs) {
        this.backlogs = backlogs;
        this.lanes = lanes;
        lanes.forEach(lane -> stagedByLane.add(new ArrayList<>()));
    }

    /**
     * Returns whether the output that is staged or on its way to the event loops has reached a quarter of the limit on
     * all unread output. Output that can wait for a later tick should then wait.
     */
    public boolean isFull() {
        return stagedBytes + inTransitBytes.get() >= backlogs.limitBytes() / 4;
    }

    /** Returns whether that output has reached twice the threshold of {@link #isFull}. */
    public boolean isOverfull() {
        return stagedBytes + inTransitBytes.get() >= backlogs.limitBytes() / 2;
    }

    /** Returns whether all clients' unread output has reached half of its limit. */
    public boolean isCongested() {
        return backlogs.totalBytes() >= backlogs.limitBytes() / 2;
    }

    public void send(Connection to, ServerMessage message) {
        send(to, message.toByteArray());
    }

    /** Sends an encoded ServerMessage, such as one that many clients get. */
    public void send(Connection to, byte[] message) {
        begin(to, message.length);
        append(message, 0, message.length);
    }

    /** Starts an encoded ServerMessage. Exactly {@code length} bytes must be appended before anything else is done. */
    public void begin(Connection to, int length) {
        requireWholeMessages();
        owed = length;
        filling = null;
        if (to.isOpen()) {
            ByteBuf buffer = bufferFor(to, Framing.MAX_HEADER_BYTES + length);
            to.backlog.framing.writeHeader(buffer, length);
            filling = buffer;
            stagedBytes += length;
        }
    }

    /**
     * As {@link #begin}, for a frame that holds a snapshot of the client's scope. One snapshot at a time is exempt from
     * the limit that marks a client as behind.
     */
    public void beginSnapshot(Connection to, int length) {
        begin(to, length);
        to.stagedSnapshotBytes = Math.max(to.stagedSnapshotBytes, length);
    }

    public void append(byte[] bytes, int offset, int length) {
        owed -= length;
        if (filling != null) {
            filling.writeBytes(bytes, offset, length);
        }
    }

    /** Appends a tag, a length or an unsigned number as Protobuf encodes it. */
    public void appendVarint(long value) {
        owed -= CodedOutputStream.computeUInt64SizeNoTag(value);
        if (filling != null) {
            Framing.writeVarint(filling, value);
        }
    }

    public void flush() {
        requireWholeMessages();
        filling = null;
        stagedBytes = 0;
        for (Lane lane : lanes) {
            List<Connection> staged = stagedByLane.get(lane.index);
            if (!staged.isEmpty()) {
                var parcel = new Parcel(lane, staged.size());
                for (Connection connection : staged) {
                    connection.unstageInto(parcel);
                }
                staged.clear();
                parcel.postCounting(inTransitBytes);
            }
        }
    }

    private ByteBuf bufferFor(Connection to, int bytes) {
        if (to.staged != null) {
            return to.staged.ensureWritable(bytes);
        }
        ByteBuf buffer = EventLoops.BUFFERS.directBuffer(Math.max(bytes, MIN_BUFFER_BYTES));
        to.staged = buffer;
        to.filler = Thread.currentThread();
        stagedByLane.get(to.session.lane.index).add(to);
        return buffer;
    }

    private void requireWholeMessages() {
        if (owed != 0) {
            throw new IllegalStateException("the last message differs from its stated length by " + -owed + " bytes");
        }
    }
}
