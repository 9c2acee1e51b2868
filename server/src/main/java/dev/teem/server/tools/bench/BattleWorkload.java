package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The {@code battle} workload, which stresses noticing, chasing and combat. Two hostile factions, a quarter of them
 * archers, fight on flat ground with scattered walls. The field is a grid of plots, each with 50 fighters and one
 * player who only watches. Fighters are free to leave their plot, and those that die are replaced.
 */
final class BattleWorkload implements Workload {
    private static final int FIGHTERS_PER_PLOT = 50;
    private static final int MAX_FIGHTERS = 100_000;
    private static final int PLOT_BLOCKS = 64;
    private static final int WALLS_PER_PLOT = 6;
    /** The share of the fighters that die each second. Health and damage are chosen to give it. */
    private static final double DEATH_RATE = 0.02;

    private static final String WORLD = """
            world: {name: Battle, seed: 1, day_length: 0, start: {space: field, at: [32, 64, 32]}}
            blocks: {grass: {}, stone: {}}
            factions:
              red: {hostile: [blue]}
              blue: {hostile: [red]}
            behaviors:
              soldier: [{do: attack}, {do: wander}]
              archer: [{do: attack, keep_away: 6}, {do: wander}]
            categories:
              fighter: {despawn: {far: 128, chance: 0}}
            archetypes:
              red-soldier: {faction: red, behavior: soldier, %2$s}
              blue-soldier: {faction: blue, behavior: soldier, %2$s}
              red-archer: {faction: red, behavior: archer, reach: 15, %2$s}
              blue-archer: {faction: blue, behavior: archer, reach: 15, %2$s}
            rules:
              red-soldiers: {archetype: red-soldier, weight: 3}
              blue-soldiers: {archetype: blue-soldier, weight: 3}
              red-archers: {archetype: red-archer}
              blue-archers: {archetype: blue-archer}
            spawners:
              red: {rules: [red-soldiers, red-archers], %3$s}
              blue: {rules: [blue-soldiers, blue-archers], %3$s}
            spaces:
              field:
                population: {ambient_cap: %1$d, spawns_per_tick: 256, entity_limit: 1000000}
                terrain:
                  flat: {height: 64, ground: grass}
                  fills:
            """;
    private static final String FIGHTER =
            "category: fighter, size: {width: 0.6, height: 1.8}, speed: 4, health: 28, damage: 1, corpse: 1s";
    private static final String SPAWNER = "shape: {region: {extent: [31, 0, 31]}}, max_alive: " + FIGHTERS_PER_PLOT / 2
            + ", cadence: 0.25s, catch_up_max: 1, respawn_delay: 0, distance: {min: 0}, leash: 64";

    private final int plots;
    private final int columns;

    BattleWorkload(int fighters) {
        if (fighters < FIGHTERS_PER_PLOT || fighters > MAX_FIGHTERS || fighters % FIGHTERS_PER_PLOT != 0) {
            throw new IllegalArgumentException(
                    "a battle's fighters are a multiple of " + FIGHTERS_PER_PLOT + ", up to " + MAX_FIGHTERS);
        }
        plots = fighters / FIGHTERS_PER_PLOT;
        columns = (int) Math.ceil(Math.sqrt(plots));
    }

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        int fighters = plots * FIGHTERS_PER_PLOT;
        try (BenchFixture fixture = bench.serve(bench.writeWorld(yaml()))) {
            var walks = IntStream.range(0, plots)
                    .mapToObj(plot ->
                            new CircleWalkScript(new Point(middleX(plot), HeightLookup.LEVEL, middleZ(plot)), plot));
            fixture.joinPlayers(walks.toList(), HeightLookup.FLAT, 1);
            // The players keep looking at the sky, because nothing spawns where one of them could see it.
            fixture.clientPool().setPitch(90);
            fixture.awaitCount(ProbeCounter.CREATURES, fighters * 95L / 100, "fighters");
            fixture.awaitCount(ProbeCounter.KILLS, fighters / 4, "deaths");
            MeasurementWindow window = fixture.measure();
            window.reportPopulation(report, plots, fighters, expectedScope());
            report.addWithTarget(
                    "spawnsPerSecond", "Spawns a second", window.perSecond(ProbeCounter.SPAWNS), DEATH_RATE * fighters);
            report.addWithTarget(
                    "killsPerSecond", "Kills a second", window.perSecond(ProbeCounter.KILLS), DEATH_RATE * fighters);
            window.reportRates(report);
            report.add("hitsPerSecond", "Hits a second", window.perSecond(ProbeCounter.HITS), "");
            report.add(
                    "perceptionPerSecond",
                    "Perception steps a second",
                    window.perSecond(ProbeCounter.PERCEPTION_STEPS),
                    "");
            report.add("pathNodesPerSecond", "Path nodes a second", window.perSecond(ProbeCounter.PATH_NODES), "");
            window.reportCosts(report);
        }
    }

    String yaml() {
        var yaml = new StringBuilder(YamlTemplate.format(WORLD, plots * FIGHTERS_PER_PLOT, FIGHTER, SPAWNER));
        var random = new Random(1);
        for (int plot = 0; plot < plots; plot++) {
            for (int wall = 0; wall < WALLS_PER_PLOT; wall++) {
                appendWall(yaml, plot, random);
            }
        }
        yaml.append("placements:\n");
        for (int plot = 0; plot < plots; plot++) {
            for (String side : List.of("red", "blue")) {
                yaml.append(YamlTemplate.format(
                        "  %1$s-%2$d: {spawner: %1$s, space: field, at: [%3$d, 64, %4$d]}\n",
                        side, plot, middleX(plot), middleZ(plot)));
            }
        }
        return yaml.toString();
    }

    /** Adds a wall 3 blocks high and 4 to 8 long, clear of the circle that the plot's player walks. */
    private void appendWall(StringBuilder yaml, int plot, Random random) {
        int across = (random.nextBoolean() ? 1 : -1) * random.nextInt(8, PLOT_BLOCKS / 2);
        int along = random.nextInt(-PLOT_BLOCKS / 2, PLOT_BLOCKS / 2 - 8);
        int length = random.nextInt(4, 9);
        boolean alongX = random.nextBoolean();
        int x = middleX(plot) + (alongX ? along : across);
        int z = middleZ(plot) + (alongX ? across : along);
        yaml.append(YamlTemplate.format(
                "        - {block: stone, from: [%d, 64, %d], to: [%d, 66, %d]}\n",
                x, z, alongX ? x + length - 1 : x, alongX ? z : z + length - 1));
    }

    /** Returns the expected median of fighters in a sampled player's scope, which is their plot and the plots round it. */
    double expectedScope() {
        return MeasurementWindow.median(
                BenchClientPool.sampleOf(plots).mapToDouble(player -> FIGHTERS_PER_PLOT * plotsInScope(player)));
    }

    private long plotsInScope(int player) {
        return IntStream.range(0, plots)
                .filter(plot -> Math.abs(middleX(plot) - middleX(player)) <= PLOT_BLOCKS
                        && Math.abs(middleZ(plot) - middleZ(player)) <= PLOT_BLOCKS)
                .count();
    }

    private int middleX(int plot) {
        return plot % columns * PLOT_BLOCKS + PLOT_BLOCKS / 2;
    }

    private int middleZ(int plot) {
        return plot / columns * PLOT_BLOCKS + PLOT_BLOCKS / 2;
    }
}
