package dev.teem.server.cli;

import java.time.Duration;

/** A line of changing figures. A terminal has it rewritten in place; a pipe gets a new one every few seconds. */
final class LiveLine {
    private static final String ERASE = "\r\u001B[K";
    private static final Duration PLAIN_EVERY = Duration.ofSeconds(3);

    private final Shell shell;
    private final boolean rewrites;
    private long dueNanos = System.nanoTime();

    LiveLine(Shell shell) {
        this.shell = shell;
        this.rewrites = shell.isTerminal() && !shell.variable("TERM").equals("dumb");
    }

    synchronized void show(String figures) {
        if (rewrites) {
            // Wrapping is off meanwhile, so that a narrow terminal cuts the line. A log message then writes over it.
            shell.out().print(ERASE + "\u001B[?7l" + figures + "\u001B[?7h\r");
            shell.out().flush();
        } else if (System.nanoTime() - dueNanos >= 0) {
            dueNanos = System.nanoTime() + PLAIN_EVERY.toNanos();
            shell.out().println(figures);
        }
    }

    /** Prints a line that stays. */
    synchronized void say(String line) {
        shell.out().println(rewrites ? ERASE + line : line);
    }
}
