package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Identity;
import io.netty.buffer.ByteBuf;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A client whose socket is in this process. Any thread may call any public method. */
public final class SocketConnection extends ClientConnection {
    final SocketSession session;
    final SendQueue sendQueue;

    @Nullable
    Thread stagingThread;

    private volatile LongSupplier ticks;
    private volatile long lowestTick;

    SocketConnection(
            long id, Identity identity, boolean readsPackedMotions, SocketSession session, LongSupplier ticks) {
        super(id, identity, session.sendQueue.framing, readsPackedMotions);
        this.session = session;
        this.sendQueue = session.sendQueue;
        this.ticks = ticks;
    }

    @Override
    public long unsentBytes() {
        return sendQueue.unsentBytes();
    }

    @Override
    public boolean isBehind() {
        return sendQueue.isBehind();
    }

    @Override
    public boolean isLinkBusy() {
        return false;
    }

    @Override
    public void retain(int bytes) {
        session.limiter.start(InboundLimiter.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    @Override
    public void release(int bytes) {
        session.onMessageFinished(InboundLimiter.MESSAGE_OVERHEAD_BYTES + bytes);
    }

    /**
     * Changes where pongs and the gateway's own replies take their tick from, which should be the node that sends the
     * client's frames. Their tick stands still until the new source has caught up with the old.
     */
    public void followTicks(LongSupplier source) {
        lowestTick = tick();
        ticks = source;
    }

    long tick() {
        return Math.max(ticks.getAsLong(), lowestTick);
    }

    /** Sends at once, with a write of its own. The tick thread should prefer the {@link Outbox}. */
    public void send(ServerMessage message) {
        if (isOpen()) {
            ByteBuf bytes = framing.frame(message);
            OutputBatch batch = takeStagedByThisThread();
            batch.add(this, bytes, 0);
            batch.post();
        }
    }

    @Override
    protected void sendGoodbye(Failure failure, Disconnect reason) {
        takeStagedByThisThread().post();
        session.loop.execute(() -> session.close(failure, reason));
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
}
