package dev.teem.server.bench;

import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.core.command.Input;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code asleep} workload, which checks that unwatched spaces cost nothing. It measures ten players on their
 * homeworlds twice: in a world with many homeworlds, and in a world with only their ten.
 */
final class Asleep implements Workload {
    private static final int ONLINE = 10;
    private static final int SPAWNERS = 10;
    private static final int CREATURES_A_HOMEWORLD = SPAWNERS * 5 + 6;
    /** The creatures that a player should see. Residents who are inside their house are in nobody's scope. */
    private static final int IN_SCOPE = SPAWNERS * 5;
    /**
     * A new homeworld stays loaded for a minute of ticks, so the world is closed and reopened after this many have been
     * created.
     */
    private static final int FOUNDED_A_RUN = 500;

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

    Asleep(int homeworlds) {
        if (homeworlds < ONLINE || homeworlds > 1_000_000) {
            throw new IllegalArgumentException("asleep takes " + ONLINE + " to 1000000 homeworlds");
        }
        this.homeworlds = homeworlds;
    }

    @Override
    public void run(Bench bench, Report report) throws IOException, ContentException, InterruptedException {
        Window many = measure(bench, homeworlds);
        Window few = measure(bench, ONLINE);
        report.achieved("homeworlds", "Homeworlds", many.atEnd(Count.HOLDINGS), homeworlds);
        many.reportPopulation(report, ONLINE, ONLINE * CREATURES_A_HOMEWORLD, IN_SCOPE);
        many.reportRates(report);
        many.reportCosts(report);
        few.requireAgreement(report);
        report.achieved(
                "creaturesWith10", "With 10: creatures", few.atEnd(Count.CREATURES), ONLINE * CREATURES_A_HOMEWORLD);
        report.add("cpuPerTickWith10", "With 10: CPU a tick", few.cpuMillisPerTick(), "ms");
        report.add("p50With10", "With 10: tick, p50", few.tickP50Millis(), "ms");
        report.add("rssMiBWith10", "With 10: memory", few.after().residentMiB(), "MiB");
        report.add("cpuRatio", "CPU a tick, over that with 10", many.cpuMillisPerTick() / few.cpuMillisPerTick(), "");
        report.add("p50Ratio", "Tick p50, over that with 10", many.tickP50Millis() / few.tickP50Millis(), "");
    }

    private static Window measure(Bench bench, int count) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.write(yaml());
        for (int founded = 0; founded < count; founded += FOUNDED_A_RUN) {
            if (founded % (4 * FOUNDED_A_RUN) == 0) {
                bench.plan().say("founding: " + founded + " of " + Plural.count(count, "homeworld"));
            }
            try (var backstage = new Backstage(world)) {
                backstage
                        .join(founded, Math.min(count, founded + FOUNDED_A_RUN))
                        .forEach(visit -> backstage.send(new Input.Leave(visit.session())));
            }
        }
        try (Stage stage = bench.serve(world)) {
            var walks = IntStream.range(0, ONLINE).mapToObj(player -> new Circle(null, player));
            stage.enter(walks.toList(), Ground.FLAT, 1);
            stage.fillUnwatched(ONLINE * CREATURES_A_HOMEWORLD);
            return stage.measure();
        }
    }

    static String yaml() {
        var yaml = new StringBuilder(WORLD);
        for (int pen = 0; pen < SPAWNERS; pen++) {
            double angle = 2 * Math.PI * pen / SPAWNERS;
            yaml.append(Yaml.fill(
                    "  pen-%d: {spawner: pen, space: planet, at: [%d, 64, %d]}\n",
                    pen, Math.round(32 + 48 * Math.cos(angle)), Math.round(32 + 48 * Math.sin(angle))));
        }
        return yaml.toString();
    }
}
