package dev.teem.server.cli;

import java.io.PrintWriter;
import java.time.Duration;

/** A line of changing figures. A terminal has it rewritten in place; a pipe gets a new one every few seconds. */
final class LiveLine {
    private static final String ERASE = "\r\u001B[K";
    private static final Duration REWRITE_EVERY = Duration.ofMillis(100);
    private static final Duration PLAIN_EVERY = Duration.ofSeconds(3);

    private final PrintWriter out;
    private final boolean rewrites;
    private long dueNanos = System.nanoTime();

    LiveLine(Shell shell) {
        this(shell, shell.out());
    }

    LiveLine(Shell shell, PrintWriter out) {
        this.out = out;
        this.rewrites = shell.isTerminal() && !shell.variable("TERM").equals("dumb");
    }

    /** Whether {@link #show} would print anything now. */
    synchronized boolean isDue() {
        return System.nanoTime() - dueNanos >= 0;
    }

    /** Lets one interval pass before anything more is shown. */
    synchronized void rest() {
        dueNanos = System.nanoTime() + (rewrites ? REWRITE_EVERY : PLAIN_EVERY).toNanos();
    }

    synchronized void show(String figures) {
        if (isDue()) {
            rest();
            // Wrapping is off meanwhile, so that a narrow terminal cuts the line. A log message then writes over it.
            out.print(rewrites ? ERASE + "\u001B[?7l" + figures + "\u001B[?7h\r" : figures + System.lineSeparator());
            out.flush();
        }
    }

    /** Prints a line that stays. */
    synchronized void say(String line) {
        out.println(rewrites ? ERASE + line : line);
    }

    synchronized void erase() {
        if (rewrites) {
            out.print(ERASE);
            out.flush();
        }
    }
}
