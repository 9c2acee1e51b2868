package dev.teem.server.net.transport;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * Counts the gateway's connections, disconnects and sent bytes, for metrics. Event loops write the counters, and any
 * thread may read them.
 */
public final class GatewayStats {
    private final LongAdder sentBytes = new LongAdder();
    private final AtomicLongArray disconnects = new AtomicLongArray(Disconnect.values().length);
    private final AtomicInteger connections = new AtomicInteger();

    GatewayStats() {}

    /** Bytes given to sockets, with their framing and before TLS. */
    public long sentBytes() {
        return sentBytes.sum();
    }

    @SuppressWarnings("EnumOrdinal")
    public long disconnects(Disconnect reason) {
        return disconnects.get(reason.ordinal());
    }

    /**
     * Returns the number of connections that count against the limit. A connection counts from being accepted until its
     * Goodbye.
     */
    public int connections() {
        return connections.get();
    }

    void recordSent(int bytes) {
        sentBytes.add(bytes);
    }

    @SuppressWarnings("EnumOrdinal")
    void recordDisconnect(Disconnect reason) {
        disconnects.incrementAndGet(reason.ordinal());
    }

    void setConnections(int count) {
        connections.set(count);
    }
}
