package dev.teem.server.cli;

import java.io.PrintWriter;
import java.time.Duration;

/**
 * Prints a status line that keeps changing. On a terminal the line is rewritten in place, and a pipe gets a new line
 * every few seconds. Any thread may use it.
 */
public final class StatusLine {
    private static final String ERASE = "\r\u001B[K";
    private static final Duration REWRITE_EVERY = Duration.ofMillis(100);
    private static final Duration PLAIN_EVERY = Duration.ofSeconds(3);

    private final PrintWriter out;
    private final boolean rewrites;
    private long dueNanos = System.nanoTime();

    public StatusLine(CliContext cli) {
        this(cli, cli.out());
    }

    StatusLine(CliContext cli, PrintWriter out) {
        this.out = out;
        this.rewrites = cli.isTerminal() && !cli.environmentVariable("TERM").equals("dumb");
    }

    /** Whether {@link #show} would print anything now. */
    synchronized boolean isDue() {
        return System.nanoTime() - dueNanos >= 0;
    }

    /** Holds back the next update for one interval. */
    synchronized void delayNextUpdate() {
        dueNanos = System.nanoTime() + (rewrites ? REWRITE_EVERY : PLAIN_EVERY).toNanos();
    }

    public synchronized void show(String text) {
        if (isDue()) {
            delayNextUpdate();
            // Turn wrapping off, so that a narrow terminal cuts the line short. The cursor returns to the start, so a
            // log message overwrites the line.
            out.print(rewrites ? ERASE + "\u001B[?7l" + text + "\u001B[?7h\r" : text + System.lineSeparator());
            out.flush();
        }
    }

    /** Prints an ordinary line, which is not overwritten. */
    public synchronized void printLine(String line) {
        out.println(rewrites ? ERASE + line : line);
    }

    synchronized void erase() {
        if (rewrites) {
            out.print(ERASE);
            out.flush();
        }
    }
}
