package dev.teem.server.bench;

import dev.teem.content.ContentException;
import java.io.IOException;

/**
 * The {@code storm} workload. It measures whether the players of the {@code meadow} workload are affected when 500 more
 * join at once, all at the world's start position.
 */
final class Storm implements Workload {
    private static final int PLAYERS = 100;
    private static final int CREATURES = 5000;
    private static final int JOINS = 500;

    @Override
    public void run(Bench bench, Report report) throws IOException, ContentException, InterruptedException {
        var meadow = new Meadow(PLAYERS, CREATURES);
        try (Stage stage = bench.serve(bench.write(meadow.yaml()))) {
            meadow.populate(stage);
            var arrivals = new Arrivals(stage.cast());
            // Only the joins and the second after them are measured, because quiet ticks would dilute the share of late
            // ticks.
            Window window = stage.measure(() -> {
                bench.plan().say("measuring " + JOINS + " joins at once");
                arrivals.admit(JOINS);
                Thread.sleep(1000);
            });
            window.reportPopulation(report, PLAYERS + JOINS, CREATURES, meadow.expectedScope());
            arrivals.report(report, JOINS);
            window.reportCosts(report);
        }
    }
}
