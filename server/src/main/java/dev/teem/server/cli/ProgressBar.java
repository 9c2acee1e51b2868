package dev.teem.server.cli;

import java.util.function.LongFunction;

/** Shows on standard error how far long work has come. Short work shows nothing. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;

    private final LiveLine line;

    ProgressBar(Shell shell) {
        line = new LiveLine(shell, shell.err());
        line.rest();
    }

    /** Cheap enough to call on every tick. */
    void show(double share, LongFunction<String> words, long count) {
        if (line.isDue()) {
            int done = (int) Math.round(Math.min(1, share) * WIDTH);
            line.show("[" + "#".repeat(done) + "-".repeat(WIDTH - done) + "] " + words.apply(count));
        }
    }

    @Override
    public void close() {
        line.erase();
    }
}
