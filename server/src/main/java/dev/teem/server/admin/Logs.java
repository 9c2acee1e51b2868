package dev.teem.server.admin;

import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import java.io.PrintStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sets up the process's log. Until that is done, lines are written at once, as text, to standard error. */
public final class Logs {
    /** How a line is written. */
    public enum Format {
        TEXT,
        JSON
    }

    private static final String APPENDER = "teem";

    private static boolean flushesAtExit;

    private Logs() {}

    /** Logs to standard error, from a thread of its own. */
    public static void configure(Format format) {
        configure(format, System.err);
    }

    /** Logs to a stream, from a thread of its own, so that a slow reader never holds up the tick. */
    public static synchronized void configure(Format format, PrintStream out) {
        relay().writeLater(new LogLines(format, out));
        root().setLevel(Level.INFO);
        if (!flushesAtExit) {
            flushesAtExit = true;
            Runtime.getRuntime().addShutdownHook(new Thread(Logs::flush, "teem-log-flush"));
        }
    }

    /** Leaves out what is only information, for commands that have output of their own. */
    public static void onlyWarnings() {
        root().setLevel(Level.WARN);
    }

    /**
     * Writes what is waiting, and every later line at once. It happens by itself at exit, but not before {@link
     * Runtime#halt}.
     */
    public static void flush() {
        relay().flush();
    }

    static void install(LoggerContext context) {
        var relay = new LogRelay(context, new LogLines(Format.TEXT, System.err));
        relay.setName(APPENDER);
        relay.start();
        var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(Level.INFO);
        root.addAppender(relay);
    }

    private static LogRelay relay() {
        return (LogRelay) requireNonNull(root().getAppender(APPENDER), "Logback was set up by something else");
    }

    private static ch.qos.logback.classic.Logger root() {
        return ((LoggerContext) LoggerFactory.getILoggerFactory()).getLogger(Logger.ROOT_LOGGER_NAME);
    }
}
