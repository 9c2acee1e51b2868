package dev.teem.server.net;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/** The gateway's counts. Event loops write them; any thread may read. */
public final class Traffic {
    private final LongAdder sentBytes = new LongAdder();
    private final AtomicLongArray disconnects = new AtomicLongArray(Disconnect.values().length);
    private final AtomicInteger connections = new AtomicInteger();

    Traffic() {}

    /** Bytes given to sockets, with their framing and before TLS. */
    public long sentBytes() {
        return sentBytes.sum();
    }

    @SuppressWarnings("EnumOrdinal")
    public long disconnects(Disconnect reason) {
        return disconnects.get(reason.ordinal());
    }

    /** Those that count against the maximum: from being accepted until their Goodbye. */
    public int connections() {
        return connections.get();
    }

    void sent(int bytes) {
        sentBytes.add(bytes);
    }

    @SuppressWarnings("EnumOrdinal")
    void disconnected(Disconnect reason) {
        disconnects.incrementAndGet(reason.ordinal());
    }

    void setConnections(int count) {
        connections.set(count);
    }
}
