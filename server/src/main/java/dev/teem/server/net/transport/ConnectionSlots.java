package dev.teem.server.net.transport;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Tracks the connections that count against the connection limit. When there is no room for a new connection, the
 * oldest that has not sent a Hello is closed, so that idle sockets cannot lock clients out. Any thread may call any
 * method.
 */
final class ConnectionSlots {
    private final GatewayLimits limits;
    private final GatewayStats stats;
    private final Set<SocketSession> withoutHello = new LinkedHashSet<>();
    private final Set<SocketSession> withHello = new HashSet<>();

    ConnectionSlots(GatewayLimits limits, GatewayStats stats) {
        this.limits = limits;
        this.stats = stats;
    }

    /** Gives the session a slot. Returns false if every slot is held by a connection that has sent its Hello. */
    synchronized boolean tryAcquire(SocketSession session) {
        if (withHello.size() >= limits.maxConnections()) {
            return false;
        }
        if (withHello.size() + withoutHello.size() >= limits.maxConnections()
                || withoutHello.size() >= limits.shared().withoutHello()) {
            SocketSession oldest = withoutHello.iterator().next();
            withoutHello.remove(oldest);
            oldest.loop.execute(oldest::evictForNewConnection);
        }
        withoutHello.add(session);
        publishCount();
        return true;
    }

    /**
     * Protects the session from eviction, now that its Hello has arrived. Returns false if it has just lost its slot.
     */
    synchronized boolean markHelloReceived(SocketSession session) {
        return withoutHello.remove(session) && withHello.add(session);
    }

    synchronized void release(SocketSession session) {
        withoutHello.remove(session);
        withHello.remove(session);
        publishCount();
    }

    private void publishCount() {
        stats.setConnections(withHello.size() + withoutHello.size());
    }
}
