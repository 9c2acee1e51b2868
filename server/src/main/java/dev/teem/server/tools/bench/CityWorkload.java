package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The {@code city} workload, which stresses the release of occupants from buildings. Each player subscribes to a
 * district of 40 houses, whose residents come out, walk around and go back in.
 */
final class CityWorkload implements Workload {
    static final int PLAYERS = 50;
    static final int BUILDINGS = 2000;

    private static final int RESIDENTS = 100_000;
    private static final int RELEASES_PER_SECOND = 1000;
    /**
     * How long a resident stays inside. With about ten seconds outside, each resident comes out once every hundred
     * seconds.
     */
    private static final int STAY_TICKS = 1800;

    private static final int OUTING_SECONDS = 8;
    private static final int HOUSES_PER_DISTRICT = BUILDINGS / PLAYERS;
    private static final int HOUSES_PER_STREET = 8;
    private static final int COLUMNS = 8;
    /** The side of a district: the three regions that a subscription of radius 1 spans. */
    private static final int DISTRICT_BLOCKS = 192;

    private static final String WORLD = """
            world: {name: City, seed: 1, day_length: 0, start: {space: field, at: [96, 64, 96]}}
            blocks: {paving: {}}
            spaces:
              field: {terrain: {flat: {height: 64, ground: paving}}}
            archetypes:
              citizen: {behavior: commute, size: {width: 0.6, height: 1.8}, roam: 8, rest: {min: 0.5s, max: 1.5s}}
            buildings:
            """;

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        try (BenchFixture fixture = bench.serve(bench.writeWorld(yaml(RESIDENTS, STAY_TICKS)))) {
            var walks = IntStream.range(0, PLAYERS).mapToObj(player -> new CircleWalkScript(middleOf(player), player));
            fixture.joinPlayers(walks.toList(), HeightLookup.FLAT, 1);
            fixture.awaitCount(ProbeCounter.RELEASES, 2 * OUTING_SECONDS * RELEASES_PER_SECOND, "releases");
            MeasurementWindow window = fixture.measure();
            window.reportPopulation(
                    report, PLAYERS, RESIDENTS, (double) OUTING_SECONDS * RELEASES_PER_SECOND / PLAYERS);
            report.addWithTarget(
                    "releasesPerSecond",
                    "Releases a second",
                    window.perSecond(ProbeCounter.RELEASES),
                    RELEASES_PER_SECOND);
            window.reportRates(report);
            window.reportCosts(report);
        }
        // Passes are timed in this process, so they would say nothing of another jar.
        if (bench.benchOptions().server().isThisBuild()) {
            ReleasePass.compare(bench, report, RESIDENTS / 10, RESIDENTS);
        }
    }

    static String yaml(int residents, int stayTicks) {
        var yaml = new StringBuilder(WORLD);
        for (int building = 0; building < BUILDINGS; building++) {
            Point middle = middleOf(building / HOUSES_PER_DISTRICT);
            int along = building % HOUSES_PER_DISTRICT % HOUSES_PER_STREET;
            int street = building % HOUSES_PER_DISTRICT / HOUSES_PER_STREET;
            yaml.append(YamlTemplate.format(
                    "  house-%d: {space: field, door: [%d, 64, %d], stay: %d, residents: {archetype: citizen, count: %d}}\n",
                    building,
                    (int) middle.x() - 70 + 20 * along,
                    (int) middle.z() - 64 + 32 * street,
                    stayTicks,
                    residents / BUILDINGS));
        }
        return yaml.toString();
    }

    static Point middleOf(int district) {
        int column = district % COLUMNS;
        int row = district / COLUMNS;
        return new Point((column + 0.5) * DISTRICT_BLOCKS, HeightLookup.LEVEL, (row + 0.5) * DISTRICT_BLOCKS);
    }
}
