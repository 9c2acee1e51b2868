package dev.teem.server.admin.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.io.PrintStream;

/**
 * A Logback appender that writes each event to a stream in one call. Unlike Logback's stream appender, it never closes
 * the stream, and it keeps working after it has been told to stop.
 */
final class LogLineAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final LogLayout layout;
    private final PrintStream out;

    LogLineAppender(LogLayout layout, PrintStream out) {
        this.layout = layout;
        this.out = out;
        start();
    }

    /** Does nothing, because this appender is still used after the asynchronous queue that feeds it has stopped. */
    @Override
    public void stop() {}

    @Override
    protected void append(ILoggingEvent event) {
        byte[] line = layout.doLayout(event).getBytes(UTF_8);
        out.write(line, 0, line.length);
        out.flush();
    }
}
