package dev.teem.server.net;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Identity;
import io.netty.buffer.ByteBuf;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** An admitted client, as the rest of the server sees it. Any thread may call any public method. */
public final class Connection {
    final Session session;
    final Backlog backlog;

    // What the outbox holds for this connection until its next flush. Only the filler touches these.
    @Nullable
    Thread filler;

    @Nullable
    ByteBuf staged;

    int stagedSnapshotBytes;

    private final long id;
    private final Identity identity;
    private final SocketAddress address;
    private volatile boolean open = true;

    Connection(long id, Identity identity, SocketAddress address, Session session, Backlog backlog) {
        this.id = id;
        this.identity = identity;
        this.address = address;
        this.session = session;
        this.backlog = backlog;
    }

    /** From 1, and never used twice by one gateway. */
    public long id() {
        return id;
    }

    public Identity identity() {
        return identity;
    }

    public SocketAddress address() {
        return address;
    }

    /** False once it is closing. Whatever is sent from then on is dropped. */
    public boolean isOpen() {
        return open;
    }

    /** Bytes that were flushed or sent and that the operating system has not taken yet. */
    public long unsentBytes() {
        return backlog.unsentBytes();
    }

    /** True from when its unread output passes the limit until that has drained. Send it no frames meanwhile. */
    public boolean isBehind() {
        return backlog.isBehind();
    }

    /**
     * Counts something that is kept for this client, such as an early request or a reply that waits for the disk, as an
     * unfinished message with this many bytes. Reading from the client pauses while too much is kept.
     */
    public void retain(int bytes) {
        session.intake.start(Intake.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    /** Undoes one {@link #retain} of as many bytes. */
    public void release(int bytes) {
        session.finished(Intake.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    /** Sends at once, with a write of its own. The tick thread should prefer the {@link Outbox}. */
    public void send(ServerMessage message) {
        if (open) {
            ByteBuf bytes = backlog.framing.frame(message);
            Parcel parcel = stagedByThisThread();
            parcel.add(this, bytes, 0);
            parcel.post();
        }
    }

    /** Sends a Goodbye after all that is queued, the calling thread's unflushed outbox included, and hangs up. */
    public void close(Failure failure) {
        close(failure, Disconnect.of(failure));
    }

    /** As {@link #close(Failure)}, naming the reason for the metrics. */
    public void close(Failure failure, Disconnect reason) {
        if (open) {
            open = false;
            stagedByThisThread().post();
            session.lane.execute(() -> session.close(failure, reason));
        }
    }

    void markClosed() {
        open = false;
    }

    void unstageInto(Parcel parcel) {
        if (staged != null) {
            parcel.add(this, staged, stagedSnapshotBytes);
            staged = null;
            stagedSnapshotBytes = 0;
        }
    }

    private Parcel stagedByThisThread() {
        var parcel = new Parcel(session.lane, 2);
        // Another thread may read a stale filler, but never itself.
        if (Thread.currentThread().equals(filler)) {
            unstageInto(parcel);
        }
        return parcel;
    }

    /** Safe to log. */
    @Override
    public String toString() {
        return identity + " (connection " + id + ")";
    }
}
