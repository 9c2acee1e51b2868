package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code churn} workload, which stresses visibility checks, terrain loading and spawn caps. Players run over newly
 * generated hills, while creatures spawn around them and despawn once left behind.
 */
final class ChurnWorkload implements Workload {
    private static final int PLAYERS = 200;
    private static final int COLUMNS = 15;
    private static final int SPACING_BLOCKS = 256;
    private static final int SPAWNS_PER_SECOND = 200;
    /**
     * The expected population per player. One creature spawns each second, mostly behind its player, and is out of
     * range four or more seconds later.
     */
    private static final int CREATURES_PER_PLAYER = 4;

    static final String WORLD = """
            world: {name: Churn, seed: 1, day_length: 0, start: {space: field}, players: {speed: 10}}
            blocks: {grass: {}, stone: {}}
            spaces:
              field:
                terrain: {hills: {height: 64, amplitude: 20, scale: 96, ground: grass, rock: stone}}
                population: {ambient_cap: 4000, spawns_per_tick: 64}
            categories:
              animal: {cap: 3600, per_player: 20, despawn: {near: 32, far: 72}}
            archetypes:
              deer: {category: animal, size: {height: 2}}
            rules:
              deer: {archetype: deer}
            spawners:
              wilds:
                shape: {around_players: {}}
                rules: [deer]
                max_alive: 24
                cadence: 1s
                catch_up_max: 1
                distance: {min: 24, max: 64}
            placements:
              wilds: {spawner: wilds, space: field}
            """;

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.writeWorld(WORLD);
        HeightLookup hills = world.hills();
        try (BenchFixture fixture = bench.serve(world)) {
            var runs = IntStream.range(0, PLAYERS).mapToObj(player -> new RunScript(startOf(player, hills), player));
            fixture.joinPlayers(runs.toList(), hills, 3);
            fixture.awaitCount(ProbeCounter.DESPAWNS, 10 * SPAWNS_PER_SECOND, "despawns");
            MeasurementWindow window = fixture.measure();
            double spawns = window.delta(ProbeCounter.SPAWNS);
            window.reportPopulation(report, PLAYERS, PLAYERS * CREATURES_PER_PLAYER, CREATURES_PER_PLAYER);
            report.addWithTarget(
                    "spawnsPerSecond", "Spawns a second", window.perSecond(ProbeCounter.SPAWNS), SPAWNS_PER_SECOND);
            report.add("despawnsPerSecond", "Despawns a second", window.perSecond(ProbeCounter.DESPAWNS), "");
            window.reportRates(report);
            report.add(
                    "raysPerSpawn", "Rays a spawn, its despawn included", window.delta(ProbeCounter.RAYS) / spawns, "");
            report.add("cellsPerSpawn", "Probed cells a spawn", window.delta(ProbeCounter.PROBED_CELLS) / spawns, "");
            window.reportCosts(report);
        }
    }

    /**
     * Returns a start slightly off the grid. Otherwise all players would cross chunk and region borders on the same
     * tick.
     */
    private static Point startOf(int player, HeightLookup hills) {
        int column = player % COLUMNS;
        int row = player / COLUMNS;
        return hills.standAt(column * (SPACING_BLOCKS + 4.3) + 0.5, row * (SPACING_BLOCKS + 4.6) + 0.5);
    }

    /** Runs in a straight line and looks from side to side. All players have the same heading, so they stay apart. */
    private static final class RunScript implements Script {
        private static final double BLOCKS_PER_SECOND = 8;
        private static final double HEADING_DEGREES = 60;
        private static final double LOOK_SWING_DEGREES = 60;

        private final Point start;
        private double lookPhase;

        RunScript(Point start, double lookPhase) {
            this.start = start;
            this.lookPhase = lookPhase;
        }

        @Override
        public Point start() {
            return start;
        }

        @Override
        public void step(BenchClient benchClient, double seconds) {
            lookPhase += 1.5 * seconds;
            double heading = Math.toRadians(HEADING_DEGREES);
            Point ahead =
                    benchClient.feet().plus(SPACING_BLOCKS * Math.sin(heading), 0, SPACING_BLOCKS * Math.cos(heading));
            benchClient.moveToward(
                    ahead, BLOCKS_PER_SECOND * seconds, HEADING_DEGREES + LOOK_SWING_DEGREES * Math.sin(lookPhase));
        }
    }
}
