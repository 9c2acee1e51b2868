package dev.teem.server.net.transport;

import com.google.protobuf.CodedOutputStream;
import dev.teem.protocol.v1.ServerMessage;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Carries output from the tick thread to the event loops. All of a client's messages in one tick are collected in one
 * buffer, so {@link #flush} costs one task for each event loop and one write for each client. {@link #flushSockets}
 * sends that buffer early. Tick thread only.
 *
 * <p>A message is either sent whole, or begun with its length and then appended in pieces.
 */
public final class Outbox {
    private final List<EventLoopSessions> loopSessions;
    private final SendQueueLimiter sendLimiter;
    private final List<List<SocketConnection>> stagedByLoop = new ArrayList<>();
    private final List<RelayedConnection> stagedForRelay = new ArrayList<>();
    /** Null while the message that was begun is for a closed connection. */
    private @Nullable ByteBuf currentBuffer;

    private int remainingMessageBytes;
    private long stagedBytes;
    /** The part of the bytes that were staged since the last {@link #flush} which {@link #flushSockets} has sent ahead. */
    private long sentAheadBytes;

    /** Flushed, and not yet taken by the event loops. */
    private final AtomicLong inTransitBytes = new AtomicLong();

    Outbox(List<EventLoopSessions> loopSessions, SendQueueLimiter sendLimiter) {
        this.sendLimiter = sendLimiter;
        this.loopSessions = loopSessions;
        loopSessions.forEach(loop -> stagedByLoop.add(new ArrayList<>()));
    }

    /**
     * Returns whether the output that is staged or on its way to the event loops has reached a quarter of the limit on
     * all unread output. Output that can wait for a later tick should then wait.
     */
    public boolean isFull() {
        return pendingBytes() >= sendLimiter.limitBytes() / 4;
    }

    /** Returns whether that output has reached twice the threshold of {@link #isFull}. */
    public boolean isOverfull() {
        return pendingBytes() >= sendLimiter.limitBytes() / 2;
    }

    /** Bytes that were sent ahead count until the flush, so that a tick's budget does not grow with the loops' speed. */
    private long pendingBytes() {
        return stagedBytes + Math.max(0, inTransitBytes.get() - sentAheadBytes);
    }

    /** Returns whether all clients' unread output has reached half of its limit. */
    public boolean isCongested() {
        return sendLimiter.totalBytes() >= sendLimiter.limitBytes() / 2;
    }

    public void send(ClientConnection to, ServerMessage message) {
        send(to, message.toByteArray());
    }

    /** Sends an encoded ServerMessage, such as one that many clients get. */
    public void send(ClientConnection to, byte[] message) {
        begin(to, message.length);
        append(message, 0, message.length);
    }

    /** Starts an encoded ServerMessage. Exactly {@code length} bytes must be appended before anything else is done. */
    public void begin(ClientConnection to, int length) {
        requireWholeMessages();
        remainingMessageBytes = length;
        currentBuffer = null;
        if (to.isOpen()) {
            ByteBuf buffer = bufferFor(to, Framing.MAX_HEADER_BYTES + length);
            to.framing.writeHeader(buffer, length);
            currentBuffer = buffer;
            stagedBytes += length;
        }
    }

    /**
     * As {@link #begin}, for a frame that holds a snapshot of the client's scope. One snapshot at a time is exempt from
     * the limit that marks a client as behind.
     */
    public void beginSnapshot(ClientConnection to, int length) {
        begin(to, length);
        to.stagedSnapshotBytes = Math.max(to.stagedSnapshotBytes, length);
        if (to instanceof RelayedConnection relayed) {
            relayed.onSnapshotStaged(length);
        }
    }

    public void append(byte[] bytes, int offset, int length) {
        remainingMessageBytes -= length;
        if (currentBuffer != null) {
            currentBuffer.writeBytes(bytes, offset, length);
        }
    }

    /** Appends a tag, a length or an unsigned number as Protobuf encodes it. */
    public void appendVarint(long value) {
        remainingMessageBytes -= CodedOutputStream.computeUInt64SizeNoTag(value);
        if (currentBuffer != null) {
            Framing.writeVarint(currentBuffer, value);
        }
    }

    public void flush() {
        flushSockets();
        stagedBytes = 0;
        sentAheadBytes = 0;
        stagedForRelay.forEach(RelayedConnection::forwardStaged);
        stagedForRelay.clear();
    }

    /**
     * Passes on what is staged for this process's sockets, so that the event loops can write it while the caller goes
     * on staging. A client who is sent more before the {@link #flush} costs a second write.
     */
    public void flushSockets() {
        requireWholeMessages();
        currentBuffer = null;
        for (EventLoopSessions loop : loopSessions) {
            List<SocketConnection> staged = stagedByLoop.get(loop.index);
            if (!staged.isEmpty()) {
                var batch = new OutputBatch(loop, staged.size());
                for (SocketConnection connection : staged) {
                    connection.unstageInto(batch);
                }
                staged.clear();
                sentAheadBytes += batch.bytes();
                batch.postCounting(inTransitBytes);
            }
        }
    }

    private ByteBuf bufferFor(ClientConnection to, int bytes) {
        if (to.staged != null) {
            to.staged = OutputBuffers.withRoomFor(to.staged, bytes);
            return to.staged;
        }
        ByteBuf buffer = OutputBuffers.allocate(bytes);
        to.staged = buffer;
        if (to instanceof SocketConnection socket) {
            socket.stagingThread = Thread.currentThread();
            stagedByLoop.get(socket.session.loop.index).add(socket);
        } else {
            stagedForRelay.add((RelayedConnection) to);
        }
        return buffer;
    }

    private void requireWholeMessages() {
        if (remainingMessageBytes != 0) {
            throw new IllegalStateException(
                    "the last message differs from its stated length by " + -remainingMessageBytes + " bytes");
        }
    }
}
