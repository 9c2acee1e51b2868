package dev.teem.server.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code churn} workload, which stresses visibility checks, terrain loading and spawn caps. Players run over newly
 * generated hills, while creatures spawn around them and despawn once left behind.
 */
final class Churn implements Workload {
    private static final int PLAYERS = 200;
    private static final int COLUMNS = 15;
    private static final int APART = 256;
    private static final int TURNOVER = 200;
    /**
     * The expected population per player. One creature spawns each second, mostly behind its player, and is out of
     * range four or more seconds later.
     */
    private static final int CREATURES_A_PLAYER = 4;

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
    public void run(Bench bench, Report report) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.write(WORLD);
        Ground hills = world.hills();
        try (Stage stage = bench.serve(world)) {
            var runs = IntStream.range(0, PLAYERS).mapToObj(player -> new Run(startOf(player, hills), player));
            stage.enter(runs.toList(), hills, 3);
            stage.fill(Count.DESPAWNS, 10 * TURNOVER, "despawns");
            Window window = stage.measure();
            double spawns = window.growth(Count.SPAWNS);
            window.reportPopulation(report, PLAYERS, PLAYERS * CREATURES_A_PLAYER, CREATURES_A_PLAYER);
            report.achieved("spawnsPerSecond", "Spawns a second", window.perSecond(Count.SPAWNS), TURNOVER);
            report.add("despawnsPerSecond", "Despawns a second", window.perSecond(Count.DESPAWNS), "");
            window.reportRates(report);
            report.add("raysPerSpawn", "Rays a spawn, its despawn included", window.growth(Count.RAYS) / spawns, "");
            report.add("cellsPerSpawn", "Probed cells a spawn", window.growth(Count.PROBED_CELLS) / spawns, "");
            window.reportCosts(report);
        }
    }

    /**
     * Returns a start slightly off the grid. Otherwise all players would cross chunk and region borders on the same
     * tick.
     */
    private static Point startOf(int player, Ground hills) {
        int column = player % COLUMNS;
        int row = player / COLUMNS;
        return hills.standAt(column * (APART + 4.3) + 0.5, row * (APART + 4.6) + 0.5);
    }

    /** Runs in a straight line and looks from side to side. All players have the same heading, so they stay apart. */
    private static final class Run implements Script {
        private static final double BLOCKS_A_SECOND = 8;
        private static final double HEADING_DEGREES = 60;
        private static final double GLANCE_DEGREES = 60;

        private final Point start;
        private double glance;

        Run(Point start, double glance) {
            this.start = start;
            this.glance = glance;
        }

        @Override
        public Point start() {
            return start;
        }

        @Override
        public void act(Actor actor, double seconds) {
            glance += 1.5 * seconds;
            double heading = Math.toRadians(HEADING_DEGREES);
            Point ahead = actor.feet().plus(APART * Math.sin(heading), 0, APART * Math.cos(heading));
            actor.moveToward(ahead, BLOCKS_A_SECOND * seconds, HEADING_DEGREES + GLANCE_DEGREES * Math.sin(glance));
        }
    }
}
