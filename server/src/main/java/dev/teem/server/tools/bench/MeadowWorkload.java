package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code meadow} workload, which measures replication in the same scenario as the servers that Teem is compared
 * with. Each player walks a circle in a plot of their own, among creatures that never stop moving.
 */
final class MeadowWorkload implements Workload {
    private static final int PLOT_BLOCKS = 128;
    private static final int CIRCLE_OFFSET_BLOCKS = 72;
    private static final int MAX_PLAYERS = 4000;
    private static final int MAX_CREATURES = 1_000_000;
    /**
     * How many spawner turns it takes to fill a plot. With fewer, creatures would bunch up on the terrain that loads
     * first.
     */
    private static final int TURNS_TO_FILL = 25;

    private static final String WORLD = """
            world: {name: Meadow, seed: 1, day_length: 0, start: {space: field, at: [64, 64, 64]}}
            blocks: {grass: {}}
            spaces:
              field:
                terrain: {flat: {height: 64, ground: grass}}
                population: {ambient_cap: %1$d, spawns_per_tick: 1024, entity_limit: 2000000}
            categories:
              animal: {despawn: {far: 256, chance: 0}}
            archetypes:
              sheep: {category: animal, speed: 2, rest: 0, roam: 16}
            rules:
              sheep: {archetype: sheep}
            spawners:
              plot: {max_alive: %2$d, %4$s}
              fuller-plot: {max_alive: %3$d, %4$s}
            placements:
            """;

    private final int players;
    private final int creatures;
    private final int columns;

    MeadowWorkload(int players, long creatures) {
        if (players < 1 || players > MAX_PLAYERS || creatures > MAX_CREATURES) {
            throw new IllegalArgumentException(
                    "a meadow has 1 to " + MAX_PLAYERS + " players and up to " + MAX_CREATURES + " creatures");
        }
        this.players = players;
        this.creatures = (int) creatures;
        this.columns = (int) Math.ceil(Math.sqrt(players));
    }

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        try (BenchFixture fixture = bench.serve(bench.writeWorld(yaml()))) {
            populate(fixture);
            MeasurementWindow window = fixture.measure();
            window.reportPopulation(report, players, creatures, expectedScope());
            window.reportRates(report);
            window.reportCosts(report);
        }
    }

    void populate(BenchFixture fixture) throws IOException, InterruptedException {
        var walks = IntStream.range(0, players)
                .mapToObj(player -> new CircleWalkScript(
                        new Point(
                                x(player) + CIRCLE_OFFSET_BLOCKS, HeightLookup.LEVEL, z(player) + CIRCLE_OFFSET_BLOCKS),
                        player));
        fixture.joinPlayers(walks.toList(), HeightLookup.FLAT, 1);
        fixture.awaitCreaturesLookingAway(creatures);
    }

    String yaml() {
        int share = creatures / players;
        String spawner = "shape: {region: {extent: [63, 1, 63]}}, rules: [sheep], cadence: 0.25s, distance: {min: 0}, "
                + "catch_up_max: " + Math.max(1, Math.round((float) share / TURNS_TO_FILL));
        var yaml = new StringBuilder(YamlTemplate.format(WORLD, creatures, share, share + 1, spawner));
        for (int plot = 0; plot < players; plot++) {
            yaml.append(YamlTemplate.format(
                    "  plot-%d: {spawner: %s, space: field, at: [%d, 64, %d]}\n",
                    plot,
                    plot < creatures % players ? "fuller-plot" : "plot",
                    x(plot) + PLOT_BLOCKS / 2,
                    z(plot) + PLOT_BLOCKS / 2));
        }
        return yaml.toString();
    }

    /**
     * Returns the expected median of creatures in a sampled player's scope. A scope covers the four regions of the
     * player's own plot, two each of the next plots in x and in z, and one of the diagonal plot.
     */
    double expectedScope() {
        return MeasurementWindow.median(BenchClientPool.sampleOf(players).mapToDouble(player -> {
            boolean hasNextColumn = player % columns < columns - 1;
            int regions = 4
                    + (hasNextColumn && player + 1 < players ? 2 : 0)
                    + (player + columns < players ? 2 : 0)
                    + (hasNextColumn && player + columns + 1 < players ? 1 : 0);
            return Math.floor(regions / 4.0 * creatures / players);
        }));
    }

    private int x(int plot) {
        return plot % columns * PLOT_BLOCKS;
    }

    private int z(int plot) {
        return plot / columns * PLOT_BLOCKS;
    }
}
