package dev.teem.server.bench;

import java.util.List;
import java.util.function.Consumer;

/**
 * How a workload is run.
 *
 * @param jvmOptions for the server's process alone, after those of this one
 * @param progress is told what is going on, on any thread
 */
public record Plan(int warmupSeconds, int seconds, List<String> jvmOptions, Consumer<String> progress) {
    void say(String news) {
        progress.accept(news);
    }
}
