package dev.teem.server.tools.bench;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The options for one benchmark run.
 *
 * @param database the URL of an empty database, or null if a workload that needs one should start its own
 * @param progress receives progress messages, on any thread
 */
public record BenchOptions(
        int warmupSeconds,
        int seconds,
        ServerCommand server,
        @Nullable String database,
        Consumer<String> progress) {
    void reportProgress(String message) {
        progress.accept(message);
    }
}
