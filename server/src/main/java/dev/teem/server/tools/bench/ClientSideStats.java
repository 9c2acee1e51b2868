package dev.teem.server.tools.bench;

import dev.teem.client.TeemException;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Statistics from the benchmark clients' side: Views sent, their latency, corrected moves and lost connections. The
 * clients' event loop records them, and another thread collects them.
 */
final class ClientSideStats {
    /**
     * The statistics between two calls of {@code takeInterval}.
     *
     * @param views the movement messages that were sent
     * @param corrections the moves that the server refused
     * @param answerNanos the times from sending a movement message to the frame that acknowledged it
     */
    record Interval(long views, long corrections, Histogram answerNanos) {}

    private final Recorder answerNanos = new Recorder(3);
    private long views;
    private long corrections;
    private volatile @Nullable TeemException disconnectCause;

    synchronized void onViewSent() {
        views++;
    }

    synchronized void onCorrection() {
        corrections++;
    }

    void onViewAnswered(long nanos) {
        answerNanos.recordValue(nanos);
    }

    void onDisconnected(TeemException cause) {
        disconnectCause = cause;
    }

    /**
     * Fails the run if any client has lost its connection. A client also disconnects when a frame is inconsistent with
     * its copy of the world.
     */
    void requireConnected() {
        TeemException cause = disconnectCause;
        if (cause != null) {
            throw new BenchException("a client lost its connection", cause);
        }
    }

    synchronized Interval takeInterval() {
        var span = new Interval(views, corrections, answerNanos.getIntervalHistogram());
        views = 0;
        corrections = 0;
        return span;
    }
}
