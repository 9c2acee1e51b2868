package dev.teem.server.bench;

import dev.teem.client.TeemException;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** How the server is treating the cast. Their event loop notes it, and another thread takes it. */
final class Reception {
    /** What happened between two takings. */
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

    /** A client also gives up its connection over a frame that does not fit its scope. */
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
