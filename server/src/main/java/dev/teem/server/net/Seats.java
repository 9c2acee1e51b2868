package dev.teem.server.net;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The connections that count against the maximum. When there is no room for a new one, the oldest that has not said
 * Hello makes way, so that silent sockets cannot lock anybody out. Any thread may call any method.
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

    /** Returns false if every seat is held by a connection that has said Hello. */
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

    /** Returns false if the session has just lost its seat. */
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
