package dev.teem.server.bench;

import java.io.IOException;

/**
 * The {@code idle} workload. It measures the first start of the bundled world, and what the server costs with no
 * players.
 */
final class Idle implements Workload {
    @Override
    public void run(Bench bench, Report report) throws IOException, InterruptedException {
        try (Stage stage = bench.serveBundledWorld()) {
            Window window = stage.measure();
            report.add("startMillis", "Start to ready", stage.startMillis(), "ms");
            report.add("corePercent", "Share of a core", 100 * window.cpuMillis() / (1000 * window.seconds()), "%");
            window.reportCosts(report);
        }
    }
}
