package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.core.command.Input;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code asleep} workload, which checks that unwatched spaces cost nothing. It measures ten players on their
 * homeworlds (a separate map for each player) twice: in a world with many homeworlds, and in a world with only their
 * ten.
 */
final class AsleepWorkload implements Workload {
    private static final int ONLINE = 10;
    private static final int SPAWNERS = 10;
    private static final int CREATURES_PER_HOMEWORLD = SPAWNERS * 5 + 6;
    /** The creatures that a player should see. Residents who are inside their house are in nobody's scope. */
    private static final int IN_SCOPE = SPAWNERS * 5;
    /**
     * A new homeworld stays loaded for a minute of ticks, so the world is closed and reopened after this many have been
     * created.
     */
    private static final int HOMEWORLDS_PER_BATCH = 500;

    private static final String WORLD = """
            world: {name: Asleep, seed: 1, day_length: 0, start: {space: field}}
            blocks: {grass: {}}
            spaces:
              field: {terrain: {flat: {height: 64, ground: grass}}}
              planet: {template: true, start: [32, 64, 32], terrain: {flat: {height: 64, ground: grass}}}
            species:
              settler: {homeworld: planet}
            universe:
              size: [4000, 4000]
              galaxies:
                core: {at: [0, 0], size: [4000, 4000], tile: {size: [100, 100], system_size: 1, fill: 0.5}}
            categories:
              animal: {despawn: {chance: 0}}
            archetypes:
              sheep: {category: animal}
              villager: {behavior: commute, size: {width: 0.6, height: 1.8}}
            rules:
              sheep: {archetype: sheep}
            spawners:
              pen: {shape: {region: {extent: [10, 1, 10]}}, rules: [sheep], max_alive: 5}
            buildings:
              cottage: {space: planet, door: [44, 64, 32], residents: {archetype: villager, count: 6}}
            placements:
            """;

    private final int homeworlds;

    AsleepWorkload(int homeworlds) {
        if (homeworlds < ONLINE || homeworlds > 1_000_000) {
            throw new IllegalArgumentException("asleep takes " + ONLINE + " to 1000000 homeworlds");
        }
        this.homeworlds = homeworlds;
    }

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        MeasurementWindow many = measure(bench, homeworlds);
        MeasurementWindow few = measure(bench, ONLINE);
        report.addWithTarget("homeworlds", "Homeworlds", many.atEnd(ProbeCounter.HOLDINGS), homeworlds);
        many.reportPopulation(report, ONLINE, ONLINE * CREATURES_PER_HOMEWORLD, IN_SCOPE);
        many.reportRates(report);
        many.reportCosts(report);
        few.failOnMismatch(report);
        report.addWithTarget(
                "creaturesWith10",
                "With 10: creatures",
                few.atEnd(ProbeCounter.CREATURES),
                ONLINE * CREATURES_PER_HOMEWORLD);
        report.add("cpuPerTickWith10", "With 10: CPU a tick", few.cpuMillisPerTick(), "ms");
        report.add("p50With10", "With 10: tick, p50", few.tickP50Millis(), "ms");
        report.add("rssMiBWith10", "With 10: memory", few.after().residentMiB(), "MiB");
        report.add("cpuRatio", "CPU a tick, over that with 10", many.cpuMillisPerTick() / few.cpuMillisPerTick(), "");
        report.add("p50Ratio", "Tick p50, over that with 10", many.tickP50Millis() / few.tickP50Millis(), "");
    }

    private static MeasurementWindow measure(Bench bench, int count)
            throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.writeWorld(yaml());
        for (int founded = 0; founded < count; founded += HOMEWORLDS_PER_BATCH) {
            if (founded % (4 * HOMEWORLDS_PER_BATCH) == 0) {
                bench.benchOptions().reportProgress("founding: " + founded + " of " + Plural.count(count, "homeworld"));
            }
            try (var harness = new HeadlessHarness(world)) {
                harness.join(founded, Math.min(count, founded + HOMEWORLDS_PER_BATCH))
                        .forEach(onlinePlayer -> harness.send(new Input.Leave(onlinePlayer.session())));
            }
        }
        try (BenchFixture fixture = bench.serve(world)) {
            var walks = IntStream.range(0, ONLINE).mapToObj(player -> new CircleWalkScript(null, player));
            fixture.joinPlayers(walks.toList(), HeightLookup.FLAT, 1);
            fixture.awaitCreaturesLookingAway(ONLINE * CREATURES_PER_HOMEWORLD);
            return fixture.measure();
        }
    }

    static String yaml() {
        var yaml = new StringBuilder(WORLD);
        for (int pen = 0; pen < SPAWNERS; pen++) {
            double angle = 2 * Math.PI * pen / SPAWNERS;
            yaml.append(YamlTemplate.format(
                    "  pen-%d: {spawner: pen, space: planet, at: [%d, 64, %d]}\n",
                    pen, Math.round(32 + 48 * Math.cos(angle)), Math.round(32 + 48 * Math.sin(angle))));
        }
        return yaml.toString();
    }
}
