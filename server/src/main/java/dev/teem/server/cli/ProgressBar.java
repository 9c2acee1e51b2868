package dev.teem.server.cli;

import java.util.function.LongFunction;

/** Shows a progress bar on standard error. Nothing is shown for work that ends quickly. */
public final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;

    private final StatusLine line;

    public ProgressBar(CliContext cli) {
        line = new StatusLine(cli, cli.err());
        line.delayNextUpdate();
    }

    /** Updates the bar if an update is due. It is cheap enough to call on every tick, since {@code label} is applied to {@code count} only then. */
    public void show(double share, LongFunction<String> label, long count) {
        if (line.isDue()) {
            int done = (int) Math.round(Math.min(1, share) * WIDTH);
            line.show("[" + "#".repeat(done) + "-".repeat(WIDTH - done) + "] " + label.apply(count));
        }
    }

    @Override
    public void close() {
        line.erase();
    }
}
