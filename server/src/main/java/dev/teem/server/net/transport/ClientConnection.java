package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Identity;
import io.netty.buffer.ByteBuf;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** An authenticated client, as the rest of the server sees it. Any thread may call any public method. */
public final class ClientConnection {
    final SocketSession session;
    final SendQueue sendQueue;

    // Output that the outbox has staged for this connection until its next flush. Only the staging thread touches these
    // fields.
    @Nullable
    Thread stagingThread;

    @Nullable
    ByteBuf staged;

    int stagedSnapshotBytes;

    private final long id;
    private final Identity identity;
    private final SocketAddress address;
    private volatile boolean open = true;

    ClientConnection(long id, Identity identity, SocketAddress address, SocketSession session, SendQueue sendQueue) {
        this.id = id;
        this.identity = identity;
        this.address = address;
        this.session = session;
        this.sendQueue = sendQueue;
    }

    /** Returns the connection's id. Ids start at 1, and a gateway never reuses them. */
    public long id() {
        return id;
    }

    public Identity identity() {
        return identity;
    }

    public SocketAddress address() {
        return address;
    }

    /** Returns false once the connection is closing. Anything sent after that is dropped. */
    public boolean isOpen() {
        return open;
    }

    /** Returns the bytes that were flushed or sent, but that the operating system has not accepted yet. */
    public long unsentBytes() {
        return sendQueue.unsentBytes();
    }

    /**
     * Returns true from when the client's unread output passes the limit until that output has drained. Send the client
     * no frames meanwhile.
     */
    public boolean isBehind() {
        return sendQueue.isBehind();
    }

    /**
     * Charges memory that is kept for this client, such as an early request or a reply that waits for the disk, against
     * its input limit. It counts as one unfinished message of this size. Reading from the client pauses while too much
     * is retained.
     */
    public void retain(int bytes) {
        session.limiter.start(InboundLimiter.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    /** Undoes one {@link #retain} call with the same number of bytes. */
    public void release(int bytes) {
        session.onMessageFinished(InboundLimiter.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    /** Sends at once, with a write of its own. The tick thread should prefer the {@link Outbox}. */
    public void send(ServerMessage message) {
        if (open) {
            ByteBuf bytes = sendQueue.framing.frame(message);
            OutputBatch batch = takeStagedByThisThread();
            batch.add(this, bytes, 0);
            batch.post();
        }
    }

    /**
     * Sends a Goodbye after all queued output, including what the calling thread has staged in the outbox, and closes
     * the connection.
     */
    public void close(Failure failure) {
        close(failure, Disconnect.of(failure));
    }

    /** As {@link #close(Failure)}, naming the reason for the metrics. */
    public void close(Failure failure, Disconnect reason) {
        if (open) {
            open = false;
            takeStagedByThisThread().post();
            session.loop.execute(() -> session.close(failure, reason));
        }
    }

    void markClosed() {
        open = false;
    }

    void unstageInto(OutputBatch batch) {
        if (staged != null) {
            batch.add(this, staged, stagedSnapshotBytes);
            staged = null;
            stagedSnapshotBytes = 0;
        }
    }

    private OutputBatch takeStagedByThisThread() {
        var batch = new OutputBatch(session.loop, 2);
        // The field is not volatile. A thread may read a stale value, but never mistakes itself for the staging thread.
        if (Thread.currentThread().equals(stagingThread)) {
            unstageInto(batch);
        }
        return batch;
    }

    /** Safe to log. */
    @Override
    public String toString() {
        return identity + " (connection " + id + ")";
    }
}
