package dev.teem.server.admin.logging;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.teem.content.Plural;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The root Logback appender, which forwards events to a {@link LogLineAppender}, either directly or through an asynchronous
 * queue. When the queue is full it drops events, and later logs how many it dropped.
 */
final class LogRelay extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private static final int MAX_QUEUED_LINES = 8192;

    private final LoggerContext loggers;
    private final AtomicLong dropped = new AtomicLong();
    private volatile LogLineAppender lines;
    private volatile @Nullable AsyncAppender queue;

    LogRelay(LoggerContext loggers, LogLineAppender lines) {
        this.loggers = loggers;
        this.lines = lines;
    }

    synchronized void startAsync(LogLineAppender next) {
        flush();
        var async = new AsyncAppender();
        async.setContext(loggers);
        async.setName("teem-log");
        async.setQueueSize(MAX_QUEUED_LINES);
        async.setDiscardingThreshold(0);
        async.setNeverBlock(true);
        async.addAppender(next);
        async.start();
        lines = next;
        queue = async;
    }

    /** Writes out the queued events, waiting at most one second, and switches to direct writing. */
    synchronized void flush() {
        var async = queue;
        queue = null;
        if (async != null) {
            async.stop();
        }
    }

    @Override
    protected void append(ILoggingEvent event) {
        var async = queue;
        if (async != null && async.getRemainingCapacity() < 2) {
            dropped.incrementAndGet();
            return;
        }
        Appender<ILoggingEvent> next = async == null ? lines : async;
        long lost = dropped.getAndSet(0);
        if (lost > 0) {
            var warning = new LoggingEvent(
                    Logs.class.getName(),
                    loggers.getLogger(Logs.class),
                    Level.WARN,
                    "Dropped " + Plural.count(lost, "line") + ", because the log was not read fast enough",
                    null,
                    null);
            next.doAppend(warning);
        }
        next.doAppend(event);
    }
}
