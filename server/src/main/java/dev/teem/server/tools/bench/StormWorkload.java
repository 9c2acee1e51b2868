package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import java.io.IOException;

/**
 * The {@code storm} workload. It measures whether the players of the {@code meadow} workload are affected when 500 more
 * join at once, all at the world's start position.
 */
final class StormWorkload implements Workload {
    private static final int PLAYERS = 100;
    private static final int CREATURES = 5000;

    static final int JOINS = 500;
    static final MeadowWorkload MEADOW = new MeadowWorkload(PLAYERS, CREATURES);

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        try (BenchFixture fixture = bench.serve(bench.writeWorld(MEADOW.yaml()))) {
            MEADOW.populate(fixture);
            var joinProbe = new JoinLatencyProbe(fixture.clientPool());
            // Only the joins and the second after them are measured, because quiet ticks would dilute the share of late
            // ticks.
            MeasurementWindow window = fixture.measure(() -> {
                bench.benchOptions().reportProgress("measuring " + JOINS + " joins at once");
                joinProbe.joinAtOnce(JOINS);
                Thread.sleep(1000);
            });
            window.reportPopulation(report, PLAYERS + JOINS, CREATURES, MEADOW.expectedScope());
            joinProbe.report(report, JOINS);
            window.reportCosts(report);
        }
    }
}
