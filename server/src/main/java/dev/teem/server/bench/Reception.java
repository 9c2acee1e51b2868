package dev.teem.server.bench;

import dev.teem.client.TeemException;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Statistics from the benchmark clients' side: Views sent, their latency, corrected moves and lost connections. The
 * clients' event loop records them, and another thread collects them.
 */
final class Reception {
    /** The statistics between two calls of {@code takeInterval}. */
    record Span(long views, long corrections, Histogram answerNanos) {}

    private final Recorder answerNanos = new Recorder(3);
    private long views;
    private long corrections;
    private volatile @Nullable TeemException loss;

    synchronized void noteView() {
        views++;
    }

    synchronized void noteCorrection() {
        corrections++;
    }

    void noteAnswer(long nanos) {
        answerNanos.recordValue(nanos);
    }

    void noteLoss(TeemException cause) {
        loss = cause;
    }

    /**
     * Fails the run if any client has lost its connection. A client also disconnects when a frame is inconsistent with
     * its copy of the world.
     */
    void requireNoLoss() {
        TeemException cause = loss;
        if (cause != null) {
            throw new BenchException("a client lost its connection", cause);
        }
    }

    synchronized Span take() {
        var span = new Span(views, corrections, answerNanos.getIntervalHistogram());
        views = 0;
        corrections = 0;
        return span;
    }
}
