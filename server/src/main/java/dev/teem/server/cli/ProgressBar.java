package dev.teem.server.cli;

import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;

/** Shows on standard error how far long work has come: as a bar on a terminal, and as a line every few seconds otherwise. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;

    private final Shell shell;
    private final long everyNanos;
    private long dueNanos;

    ProgressBar(Shell shell) {
        this.shell = shell;
        this.everyNanos = TimeUnit.MILLISECONDS.toNanos(shell.isTerminal() ? 100 : 3000);
        this.dueNanos = System.nanoTime() + everyNanos;
    }

    /** Cheap enough to call on every tick. */
    void show(double share, LongFunction<String> words, long count) {
        if (System.nanoTime() - dueNanos < 0) {
            return;
        }
        dueNanos = System.nanoTime() + everyNanos;
        int done = (int) Math.round(Math.min(1, share) * WIDTH);
        String line = "[" + "#".repeat(done) + "-".repeat(WIDTH - done) + "] " + words.apply(count);
        shell.err().print(shell.isTerminal() ? "\r" + line : line + System.lineSeparator());
        shell.err().flush();
    }

    @Override
    public void close() {
        if (shell.isTerminal()) {
            shell.err().print("\r\u001B[K");
            shell.err().flush();
        }
    }
}
