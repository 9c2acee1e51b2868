package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.ArrayList;

/**
 * The {@code hunt} workload, which stresses pathfinding, claims (creatures' reservations of drops) and saving. Parties
 * of four players hunt on steep hills, and their four pets compete for each drop.
 */
final class HuntWorkload implements Workload {
    static final int PARTIES = 50;
    private static final int PARTY_SIZE = 4;
    private static final int PLAYERS = PARTIES * PARTY_SIZE;
    private static final int PREY_PER_PARTY = 40;
    private static final int KILLS_PER_SECOND = 100;
    private static final int COLUMNS = 8;
    private static final int SPACING_BLOCKS = 256;
    private static final int HILLS_SPAWN_HEIGHT = 24;

    private static final String HILLS = "{hills: {height: 64, amplitude: 20, scale: 32, ground: grass, rock: stone}}";

    private static final String WORLD = """
            world: {name: Hunt, seed: 1, day_length: 0, start: {space: field}, players: {pet: hound}}
            blocks: {grass: {}, stone: {}}
            spaces:
              field:
                terrain: %s
                population: {ambient_cap: 4000, spawns_per_tick: 64}
            categories:
              animal: {despawn: {chance: 0}}
            archetypes:
              boar: {category: animal, behavior: flee, health: 4, corpse: 2s, drops: [{item: meat}]}
              hound: {behavior: fetch, speed: 12, senses: 40}
            rules:
              boars: {archetype: boar}
            spawners:
              ground:
                shape: {region: {extent: [20, %d, 20]}}
                rules: [boars]
                max_alive: %d
                cadence: 0.25s
                respawn_delay: 0
                distance: {min: 8}
            placements:
            """;

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.writeWorld(yaml());
        hunt(bench, report, world, world.hills(), Double.POSITIVE_INFINITY);
    }

    /** Runs the hunt in a world from {@link #yaml(String, int)}. A hunter gives up on prey after {@code patienceSeconds}. */
    static void hunt(Bench bench, BenchReport report, WorldFolders world, BenchTerrain ground, double patienceSeconds)
            throws IOException, InterruptedException {
        var hunters = new ArrayList<Hunter>();
        for (int number = 0; number < PARTIES; number++) {
            var party = new HuntingParty(ground);
            for (int member = 0; member < PARTY_SIZE; member++) {
                Point start = ground.standAt(x(number) + 2.0 * member, z(number));
                double headStart = (double) hunters.size() / PLAYERS;
                hunters.add(new Hunter(
                        party, member == 0, start, (double) KILLS_PER_SECOND / PLAYERS, headStart, patienceSeconds));
            }
        }
        try (BenchFixture fixture = bench.serve(world)) {
            fixture.joinPlayers(hunters, ground, 1);
            int creatures = PARTIES * PREY_PER_PARTY + PLAYERS;
            fixture.awaitCount(ProbeCounter.CREATURES, creatures * 95 / 100, "creatures");
            fixture.awaitCount(ProbeCounter.DELIVERIES, 6 * KILLS_PER_SECOND, "deliveries");
            MeasurementWindow window = fixture.measure();
            window.reportPopulation(report, PLAYERS, creatures, PREY_PER_PARTY + PARTY_SIZE);
            report.addWithTarget(
                    "spawnsPerSecond", "Spawns a second", window.perSecond(ProbeCounter.SPAWNS), KILLS_PER_SECOND);
            report.addWithTarget(
                    "killsPerSecond", "Kills a second", window.perSecond(ProbeCounter.KILLS), KILLS_PER_SECOND);
            report.addWithTarget(
                    "deliveriesPerSecond",
                    "Deliveries a second",
                    window.perSecond(ProbeCounter.DELIVERIES),
                    KILLS_PER_SECOND);
            window.reportRates(report);
            report.add("pathNodesPerSecond", "Path nodes a second", window.perSecond(ProbeCounter.PATH_NODES), "");
            window.reportCosts(report);
        }
    }

    static String yaml() {
        return yaml(HILLS, HILLS_SPAWN_HEIGHT);
    }

    /** Returns the world on some terrain. Prey spawns up to {@code spawnHeight} blocks above and below y 64. */
    static String yaml(String terrain, int spawnHeight) {
        var yaml = new StringBuilder(YamlTemplate.format(WORLD, terrain, spawnHeight, PREY_PER_PARTY));
        for (int party = 0; party < PARTIES; party++) {
            yaml.append(YamlTemplate.format(
                    "  ground-%d: {spawner: ground, space: field, at: [%d, 64, %d]}\n", party, x(party), z(party)));
        }
        return yaml.toString();
    }

    static int x(int party) {
        return party % COLUMNS * SPACING_BLOCKS + 32;
    }

    static int z(int party) {
        return party / COLUMNS * SPACING_BLOCKS + 32;
    }
}
