package dev.teem.server.net.transport;

import dev.teem.server.auth.Identity;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;

/**
 * A client whose socket is on another node of a cluster. Its output is framed here for that socket, so the other node
 * only has to copy it. Tick thread only.
 */
public abstract non-sealed class RelayedConnection extends ClientConnection {
    protected RelayedConnection(long id, Identity identity, Framing framing, boolean readsPackedMotions) {
        super(id, identity, framing, readsPackedMotions);
    }

    /** Takes whole messages from {@link Outbox#flush}, of which {@code snapshotBytes} belong to a snapshot. */
    protected abstract void forward(byte[] framed, int snapshotBytes);

    /** Learns of a snapshot as soon as it is staged. */
    protected abstract void onSnapshotStaged(int bytes);

    final void forwardStaged() {
        ByteBuf framed = staged;
        if (framed != null) {
            forward(ByteBufUtil.getBytes(framed), stagedSnapshotBytes);
            framed.release();
            staged = null;
            stagedSnapshotBytes = 0;
        }
    }
}
