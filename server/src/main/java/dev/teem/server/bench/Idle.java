package dev.teem.server.bench;

import java.io.IOException;

/** The bundled world's first start, and what it costs with nobody in it. */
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
