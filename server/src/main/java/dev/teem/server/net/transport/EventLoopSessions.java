package dev.teem.server.net.transport;

import dev.teem.server.net.validation.ProtocolLimits;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds the socket sessions of one Netty event loop. One periodic sweep checks all their timeouts, in place of a timer
 * for each session. Event loop only.
 */
final class EventLoopSessions {
    private static final int SWEEP_MILLIS = 50;

    final int index;
    final EventLoop eventLoop;
    final LoopClock clock = new LoopClock();
    /** A parse buffer that fits every message except a host's large ones. */
    final byte[] scratch = new byte[ProtocolLimits.MAX_PLAYER_MESSAGE_BYTES];

    /** The operating system can only send from direct memory, so small output is copied here on its way. */
    final ByteBuffer writeScratch = ByteBuffer.allocateDirect(OutputBuffers.MAX_HEAP_BYTES);

    private final List<SocketSession> sessions = new ArrayList<>();
    /** Null while there is no session, so that an empty server sleeps. */
    private @Nullable Future<?> sweepTask;

    EventLoopSessions(int index, EventLoop eventLoop) {
        this.index = index;
        this.eventLoop = eventLoop;
    }

    /** Runs a task on the event loop. Returns false if the loop has stopped. Any thread. */
    boolean execute(Runnable task) {
        try {
            eventLoop.execute(task);
            return true;
        } catch (RejectedExecutionException e) {
            return false;
        }
    }

    void add(SocketSession session) {
        sessions.add(session);
        if (sweepTask == null) {
            clock.recordSweep();
            sweepTask =
                    eventLoop.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    /**
     * Closes the socket of the oldest session that was sent its Goodbye and is still open. Returns false if there is
     * none.
     */
    boolean forceCloseOneClosing() {
        for (SocketSession session : sessions) {
            if (session.isClosing() && !session.isClosed()) {
                session.closeNow();
                return true;
            }
        }
        return false;
    }

    void stopAll() {
        sessions.forEach(SocketSession::stop);
    }

    void forceCloseAll() {
        sessions.forEach(SocketSession::closeNow);
        sessions.clear();
        cancelSweepIfEmpty();
    }

    private void sweep() {
        long now = clock.recordSweep();
        sessions.removeIf(SocketSession::isClosed);
        for (SocketSession session : sessions) {
            session.sweep(now);
        }
        cancelSweepIfEmpty();
    }

    private void cancelSweepIfEmpty() {
        if (sessions.isEmpty() && sweepTask != null) {
            sweepTask.cancel(false);
            sweepTask = null;
        }
    }
}
