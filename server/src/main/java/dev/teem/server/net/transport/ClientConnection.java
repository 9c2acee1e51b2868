package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Identity;
import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** An authenticated client, as the rest of the server sees it. */
public abstract sealed class ClientConnection permits SocketConnection, RelayedConnection {
    private static final long NO_REQUEST = Long.MAX_VALUE;

    final Framing framing;

    // Output that the outbox has staged for this connection until its next flush. Only the staging thread touches these
    // fields.
    @Nullable
    ByteBuf staged;

    int stagedSnapshotBytes;

    /** The place of this connection's first request among all that the inbox has passed on. Tick thread only. */
    private long requestOrder = NO_REQUEST;

    private final long id;
    private final Identity identity;
    private final boolean readsPackedMotions;
    private volatile boolean open = true;

    ClientConnection(long id, Identity identity, Framing framing, boolean readsPackedMotions) {
        this.readsPackedMotions = readsPackedMotions;
        this.id = id;
        this.identity = identity;
        this.framing = framing;
    }

    /** Returns the connection's id. Ids start at 1, and a gateway never reuses them. */
    public final long id() {
        return id;
    }

    public final Identity identity() {
        return identity;
    }

    public final Framing framing() {
        return framing;
    }

    /** Returns whether the client's Hello has asked for {@code Frame.packed_motions}. */
    public final boolean readsPackedMotions() {
        return readsPackedMotions;
    }

    /**
     * Returns a number that sorts connections by the arrival of their first request since the last call. Those that
     * have sent nothing come last. Tick thread only.
     */
    public final long takeRequestOrder() {
        long order = requestOrder;
        requestOrder = NO_REQUEST;
        return order;
    }

    final void onRequestDrained(long order) {
        requestOrder = Math.min(requestOrder, order);
    }

    /** Returns false once the connection is closing. Anything sent after that is dropped. */
    public final boolean isOpen() {
        return open;
    }

    /** Returns the bytes that were flushed or sent, but that the operating system has not accepted yet. */
    public abstract long unsentBytes();

    /**
     * Returns true from when the client's unread output passes the limit until that output has drained. Send the client
     * no frames meanwhile.
     */
    public abstract boolean isBehind();

    /** Returns whether snapshots should wait, because the client shares a busy link between two nodes with others. */
    public abstract boolean isLinkBusy();

    /**
     * Charges memory that is kept for this client, such as an early request or a reply that waits for the disk, against
     * its input limit. It counts as one unfinished message of this size. Reading from the client pauses while too much
     * is retained.
     */
    public abstract void retain(int bytes);

    /** Undoes one {@link #retain} call with the same number of bytes. */
    public abstract void release(int bytes);

    /**
     * Sends a Goodbye after all queued output, including what the calling thread has staged in the outbox, and closes
     * the connection.
     */
    public final void close(Failure failure) {
        close(failure, Disconnect.of(failure));
    }

    /** As {@link #close(Failure)}, naming the reason for the metrics. */
    public final void close(Failure failure, Disconnect reason) {
        if (open) {
            open = false;
            sendGoodbye(failure, reason);
        }
    }

    protected abstract void sendGoodbye(Failure failure, Disconnect reason);

    protected final void markClosed() {
        open = false;
    }

    /** Safe to log. */
    @Override
    public final String toString() {
        return identity + " (connection " + id + ")";
    }
}
