package dev.teem.server.tools.bench;

import java.io.IOException;

/**
 * The {@code idle} workload. It measures the first start of the bundled world, and what the server costs with no
 * players.
 */
final class IdleWorkload implements Workload {
    @Override
    public void run(Bench bench, BenchReport report) throws IOException, InterruptedException {
        try (BenchFixture fixture = bench.serveBundledWorld()) {
            MeasurementWindow window = fixture.measure();
            report.add("startMillis", "Start to ready", fixture.startMillis(), "ms");
            report.add("corePercent", "Share of a core", 100 * window.cpuMillis() / (1000 * window.seconds()), "%");
            window.reportCosts(report);
        }
    }
}
