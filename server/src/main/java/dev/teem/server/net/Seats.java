package dev.teem.server.net;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Tracks the connections that count against the connection limit. When there is no room for a new connection, the
 * oldest that has not sent a Hello is closed, so that idle sockets cannot lock clients out. Any thread may call any
 * method.
 */
final class Seats {
    private final Limits limits;
    private final Traffic traffic;
    private final Set<Session> withoutHello = new LinkedHashSet<>();
    private final Set<Session> withHello = new HashSet<>();

    Seats(Limits limits, Traffic traffic) {
        this.limits = limits;
        this.traffic = traffic;
    }

    /** Gives the session a slot. Returns false if every slot is held by a connection that has sent its Hello. */
    synchronized boolean take(Session session) {
        if (withHello.size() >= limits.maxConnections()) {
            return false;
        }
        if (withHello.size() + withoutHello.size() >= limits.maxConnections()
                || withoutHello.size() >= limits.shared().withoutHello()) {
            Session oldest = withoutHello.iterator().next();
            withoutHello.remove(oldest);
            oldest.lane.execute(oldest::makeWay);
        }
        withoutHello.add(session);
        publishCount();
        return true;
    }

    /**
     * Protects the session from eviction, now that its Hello has arrived. Returns false if it has just lost its slot.
     */
    synchronized boolean noteHello(Session session) {
        return withoutHello.remove(session) && withHello.add(session);
    }

    synchronized void free(Session session) {
        withoutHello.remove(session);
        withHello.remove(session);
        publishCount();
    }

    private void publishCount() {
        traffic.setConnections(withHello.size() + withoutHello.size());
    }
}
