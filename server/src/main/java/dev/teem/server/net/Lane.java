package dev.teem.server.net;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the socket sessions of one Netty event loop. One periodic sweep checks all their timeouts, in place of a timer
 * for each session. Event loop only.
 */
final class Lane {
    private static final int SWEEP_MILLIS = 50;

    final int index;
    final EventLoop loop;
    final LoopClock clock = new LoopClock();
    /** A parse buffer that fits every message except a host's large ones. */
    final byte[] scratch = new byte[Bounds.PLAYER_MESSAGE_BYTES];

    private final List<Session> sessions = new ArrayList<>();
    /** Null while there is no session, so that an empty server sleeps. */
    private @Nullable Future<?> sweeping;

    Lane(int index, EventLoop loop) {
        this.index = index;
        this.loop = loop;
    }

    /** Runs a task on the event loop. Returns false if the loop has stopped. Any thread. */
    boolean execute(Runnable task) {
        try {
            loop.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    void add(Session session) {
        sessions.add(session);
        if (sweeping == null) {
            clock.sweep();
            sweeping = loop.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /**
     * Closes the socket of the oldest session that was sent its Goodbye and is still open. Returns false if there is
     * none.
     */
    boolean hangUpOneClosing() {
        for (Session session : sessions) {
            if (session.isClosing() && !session.isGone()) {
                session.hangUp();
                return true;
            }
        }
        return false;
    }

    void sayGoodbye() {
        sessions.forEach(Session::stop);
    }

    void hangUp() {
        sessions.forEach(Session::hangUp);
        sessions.clear();
        restIfEmpty();
    }

    private void sweep() {
        long now = clock.sweep();
        sessions.removeIf(Session::isGone);
        for (Session session : sessions) {
            session.sweep(now);
        }
        restIfEmpty();
    }

    private void restIfEmpty() {
        if (sessions.isEmpty() && sweeping != null) {
            sweeping.cancel(false);
            sweeping = null;
        }
    }
}
