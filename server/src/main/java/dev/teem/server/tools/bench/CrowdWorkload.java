package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The {@code crowd} workload, which stresses replication fan-out. Every player sees every entity, because all are in a
 * pen whose corners are within 64 blocks of its middle.
 */
final class CrowdWorkload implements Workload {
    private static final int PLAYERS = 300;
    private static final int CREATURES = 3000;
    private static final Point MIDDLE = new Point(64, HeightLookup.LEVEL, 64);

    static final String WORLD = """
            world: {name: Crowd, seed: 1, day_length: 0, start: {space: field, at: [64, 64, 64]}}
            blocks: {grass: {}, fence: {opaque: false}}
            spaces:
              field:
                terrain:
                  flat: {height: 64, ground: grass}
                  fills:
                    - {block: fence, from: [18, 64, 18], to: [109, 66, 18]}
                    - {block: fence, from: [18, 64, 109], to: [109, 66, 109]}
                    - {block: fence, from: [18, 64, 18], to: [18, 66, 109]}
                    - {block: fence, from: [109, 64, 18], to: [109, 66, 109]}
            archetypes:
              sheep: {speed: 2, rest: 0, roam: 16}
            """;

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        var random = new SplittableRandom(1);
        try (BenchFixture fixture = bench.serve(bench.writeWorld(WORLD));
                TeemClient host = fixture.clientPool().connectHost()) {
            var spawns = host.batch();
            for (int creature = 0; creature < CREATURES; creature++) {
                spawns.spawn(WorldFolders.SPACE, "sheep", within(43, random));
            }
            Waits.await("placing the creatures", spawns.sendOrFail());
            var walks =
                    IntStream.range(0, PLAYERS).mapToObj(player -> new CircleWalkScript(within(39, random), player));
            fixture.joinPlayers(walks.toList(), HeightLookup.FLAT, 1);
            MeasurementWindow window = fixture.measure();
            window.reportPopulation(report, PLAYERS, CREATURES, CREATURES);
            window.reportRates(report);
            window.reportCosts(report);
        }
    }

    private static Point within(double blocks, SplittableRandom random) {
        return MIDDLE.plus(random.nextDouble(-blocks, blocks), 0, random.nextDouble(-blocks, blocks));
    }
}
