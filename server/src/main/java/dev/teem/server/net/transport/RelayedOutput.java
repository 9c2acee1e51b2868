package dev.teem.server.net.transport;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Takes output that another node has framed to the sockets of this process, with one task for each event loop. It does
 * not involve the tick thread. One thread fills it, and posts it once.
 */
public final class RelayedOutput {
    private final Map<EventLoopSessions, OutputBatch> batches = new HashMap<>();
    private final int capacity;

    /** Makes room for this many calls of {@link #add}. */
    public RelayedOutput(int capacity) {
        this.capacity = capacity;
    }

    /** Copies whole messages, of which {@code snapshotBytes} belong to a snapshot. */
    public void add(SocketConnection to, ByteBuffer framed, int snapshotBytes) {
        if (to.isOpen()) {
            batches.computeIfAbsent(to.session.loop, loop -> new OutputBatch(loop, capacity))
                    .add(to, OutputBuffers.allocate(framed.remaining()).writeBytes(framed), snapshotBytes);
        }
    }

    public void post() {
        batches.values().forEach(OutputBatch::post);
    }
}
