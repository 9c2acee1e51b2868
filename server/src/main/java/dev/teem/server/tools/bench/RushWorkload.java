package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import java.io.IOException;

/**
 * The {@code rush} workload, which is {@code storm} on a cold server. The 500 players join the moment that the server
 * is ready, as they do after a restart, so there is no warm-up and nobody else is online.
 */
final class RushWorkload implements Workload {
    /** The measurement goes on for this long after the last join, while the newcomers receive their surroundings. */
    private static final int SECONDS_AFTER = 3;

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        try (BenchFixture fixture = bench.serve(bench.writeWorld(StormWorkload.MEADOW.yaml()))) {
            var joinProbe = new JoinLatencyProbe(fixture.clientPool());
            MeasurementWindow window = fixture.measureCold(() -> {
                joinProbe.joinAtOnce(StormWorkload.JOINS);
                fixture.runFor(SECONDS_AFTER, "measuring");
            });
            report.addWithTarget("players", "Players", window.atEnd(ProbeCounter.PLAYERS), StormWorkload.JOINS);
            report.add("startMillis", "Start to ready", fixture.startMillis(), "ms");
            joinProbe.report(report, StormWorkload.JOINS);
            window.reportCosts(report);
        }
    }
}
