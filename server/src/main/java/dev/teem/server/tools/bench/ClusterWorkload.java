package dev.teem.server.tools.bench;

import dev.teem.client.TeemClient;
import dev.teem.content.ContentException;
import dev.teem.server.cluster.membership.ShardPlacement;
import dev.teem.server.core.ownership.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cluster} workload, which measures what a node costs as a cluster grows, and {@code standalone}, which runs
 * one node's share in a process with a data folder. Each node has ten spaces. Clients connect to random nodes, and each
 * player travels once a minute.
 */
final class ClusterWorkload implements Workload {
    private static final int MAX_NODES = 16;
    private static final int SPACES_PER_NODE = 10;
    private static final int PLAYERS_PER_SPACE = 10;
    private static final int CREATURES_PER_SPACE = 500;
    /** A player's scope covers 9 of a space's 16 regions. */
    private static final int SCOPE = CREATURES_PER_SPACE * 9 / 16;

    /** How many names are tried to see whether the nodes agree on their shares. */
    private static final int CANDIDATE_NAMES = 2000;

    private static final long POLL_MILLIS = 200;
    /** The time for the last travelers to receive their surroundings, before these are checked. */
    private static final long SETTLE_MILLIS = 1000;

    private static final String WORLD = """
            world: {name: Cluster, seed: 1, day_length: 0, start: {space: lobby, at: [0, 64, 0]}}
            blocks: {grass: {}}
            spaces:
              lobby:
                terrain: {flat: {height: 64, ground: grass}}
              field:
                template: true
                start: [0, 64, 0]
                terrain: {flat: {height: 64, ground: grass}}
                population: {spawns_per_tick: 1024}
            categories:
              animal: {despawn: {far: 256, chance: 0}}
            archetypes:
              sheep: {category: animal, speed: 2, rest: 0, roam: 16}
            rules:
              sheep: {archetype: sheep}
            spawners:
              plot:
                {max_alive: %d, shape: {region: {extent: [63, 1, 63]}}, rules: [sheep], cadence: 0.25s,
                 distance: {min: 0}, catch_up_max: 8}
            placements:
              north-west: {spawner: plot, space: field, at: [-64, 64, -64]}
              north-east: {spawner: plot, space: field, at: [64, 64, -64]}
              south-west: {spawner: plot, space: field, at: [-64, 64, 64]}
              south-east: {spawner: plot, space: field, at: [64, 64, 64]}
            """;

    private final int nodes;
    private final boolean standalone;

    private ClusterWorkload(int nodes, boolean standalone) {
        this.nodes = nodes;
        this.standalone = standalone;
    }

    static ClusterWorkload ofNodes(int nodes) {
        if (nodes < 1 || nodes > MAX_NODES) {
            throw new IllegalArgumentException("the cluster has 1 to " + MAX_NODES + " nodes");
        }
        return new ClusterWorkload(nodes, false);
    }

    static ClusterWorkload standalone() {
        return new ClusterWorkload(1, true);
    }

    @Override
    public boolean usesDatabase() {
        return !standalone;
    }

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.writeWorld(YamlTemplate.format(WORLD, CREATURES_PER_SPACE / 4));
        try (BenchDatabase database = standalone ? null : bench.openDatabase();
                BenchFixture fixture = database == null ? bench.serve(world) : bench.serve(world, database, nodes)) {
            bench.benchOptions().reportProgress("creating the spaces");
            var schedule = new TravelSchedule(createSpaces(fixture), PLAYERS_PER_SPACE);
            fixture.joinPlayers(schedule.scripts(), HeightLookup.FLAT, 1);
            schedule.awaitArrivals(fixture.clientPool());
            fixture.awaitCreaturesLookingAway((long) nodes * SPACES_PER_NODE * CREATURES_PER_SPACE);
            schedule.start();
            List<MeasurementWindow> windows =
                    fixture.measureEach(() -> measureTravels(bench, fixture, schedule, database, report), () -> {
                        schedule.stop();
                        schedule.awaitArrivals(fixture.clientPool());
                        Thread.sleep(SETTLE_MILLIS);
                    });
            reportNodes(windows, report);
            windows.get(0).reportClients(report);
        }
    }

    /** Placement is by hash, so each node's spaces get names that the cluster gives to that node. */
    private List<String> createSpaces(BenchFixture fixture) throws IOException, InterruptedException {
        List<List<String>> names = awaitStablePlacement(fixture.servers());
        var spaces = new ArrayList<String>();
        for (int node = 0; node < nodes; node++) {
            try (TeemClient host =
                    fixture.clientPool().connectHost(fixture.servers().get(node).port())) {
                List<String> share = names.get(node).subList(0, SPACES_PER_NODE);
                Waits.awaitAll(
                        "creating the spaces",
                        share,
                        name -> host.batch().createSpace(name, "field").sendOrFail());
                spaces.addAll(share);
            }
        }
        return spaces;
    }

    /** Returns the names that each node takes, once the cluster has no more shards to move. */
    private List<List<String>> awaitStablePlacement(List<ServerProcess> servers)
            throws IOException, InterruptedException {
        long deadlineNanos = System.nanoTime() + TimeUnit.SECONDS.toNanos(Waits.TIMEOUT_SECONDS);
        while (System.nanoTime() - deadlineNanos < 0) {
            var names = new ArrayList<List<String>>();
            for (ServerProcess server : servers) {
                names.add(server.spacesPlacedHere("field-", CANDIDATE_NAMES));
            }
            // The names of a shard without a host are spread over several nodes, so that shard counts several times.
            var shards = names.stream().mapToLong(ClusterWorkload::countShards).summaryStatistics();
            if (names.stream().mapToInt(List::size).sum() == CANDIDATE_NAMES
                    && shards.getSum() == ShardPlacement.SHARDS
                    && shards.getMax() - shards.getMin() <= 1) {
                return names;
            }
            Thread.sleep(POLL_MILLIS);
        }
        throw new BenchException("the nodes have not agreed on their shares within " + Waits.TIMEOUT_SECONDS + " s");
    }

    private static long countShards(List<String> spaces) {
        return spaces.stream()
                .map(space -> ShardPlacement.shardOf(Unit.space(space).storedName()))
                .distinct()
                .count();
    }

    private void measureTravels(
            Bench bench,
            BenchFixture fixture,
            TravelSchedule schedule,
            @Nullable BenchDatabase database,
            BenchReport report)
            throws IOException, InterruptedException {
        takeHandovers(fixture);
        BenchDatabase.Sample before = database == null ? null : database.read();
        long travelsBefore = schedule.travels();
        long refusalsBefore = schedule.refusals();
        long startNanos = System.nanoTime();

        fixture.runFor(bench.benchOptions().seconds(), "measuring");

        double seconds = (System.nanoTime() - startNanos) / 1e9;
        report.add("seconds", "Measured", seconds, "s");
        // The last pair may still be on its way.
        double due = fixture.clientPool().size() * seconds / TravelSchedule.SECONDS_BETWEEN_TRAVELS - 2;
        report.addWithTarget(
                "travels", "Travels", (double) (schedule.travels() - travelsBefore), Math.floor(Math.max(0, due)));
        report.add("travelsRefused", "Travels refused", (double) (schedule.refusals() - refusalsBefore), "");
        if (database != null && before != null) {
            reportHandovers(takeHandovers(fixture), report);
            database.reportSince(before, report);
        }
    }

    private static Histogram takeHandovers(BenchFixture fixture) throws IOException, InterruptedException {
        var ticks = new Histogram(3);
        for (ServerProcess server : fixture.servers()) {
            server.takeHandoverTicks(ticks);
        }
        return ticks;
    }

    private static void reportHandovers(Histogram ticks, BenchReport report) {
        report.add("handovers", "Travels to another node", (double) ticks.getTotalCount(), "");
        for (int percentile : List.of(50, 99)) {
            double value = ticks.getTotalCount() == 0 ? Double.NaN : (double) ticks.getValueAtPercentile(percentile);
            report.add("handoverP" + percentile, "Handover, p" + percentile, value, "ticks");
        }
    }

    private void reportNodes(List<MeasurementWindow> windows, BenchReport report) {
        report.addWithTarget(
                "players",
                "Players on a node, fewest",
                min(windows, window -> window.atEnd(ProbeCounter.PLAYERS)),
                SPACES_PER_NODE * PLAYERS_PER_SPACE);
        report.addWithTarget(
                "creatures",
                "Creatures on a node, fewest",
                min(windows, window -> window.atEnd(ProbeCounter.CREATURES)),
                SPACES_PER_NODE * CREATURES_PER_SPACE);
        report.addWithTarget(
                "scope", "Creatures in scope, median", windows.get(0).clients().scope(), SCOPE);
        report.add("cpuPerTick", "A node's CPU a tick, mean", mean(windows, MeasurementWindow::cpuMillisPerTick), "ms");
        report.add(
                "ticksPerSecond",
                "A node's ticks a second, fewest",
                min(windows, window -> window.perSecond(ProbeCounter.TICKS)),
                "");
        report.add(
                "rssMiB",
                "A node's memory, mean",
                mean(windows, window -> window.after().residentMiB()),
                "MiB");
        for (int node = 1; node <= nodes; node++) {
            MeasurementWindow window = windows.get(node - 1);
            String key = "node" + node;
            String label = "Node " + node + ", ";
            report.add(key + "CpuPerTick", label + "CPU a tick", window.cpuMillisPerTick(), "ms");
            report.add(key + "TicksPerSecond", label + "ticks a second", window.perSecond(ProbeCounter.TICKS), "");
            report.add(key + "LateTicks", label + "late ticks", window.delta(ProbeCounter.LATE_TICKS), "");
            report.add(key + "RssMiB", label + "memory", window.after().residentMiB(), "MiB");
        }
    }

    private static double min(List<MeasurementWindow> windows, ToDoubleFunction<MeasurementWindow> figure) {
        return windows.stream().mapToDouble(figure).min().orElseThrow();
    }

    private static double mean(List<MeasurementWindow> windows, ToDoubleFunction<MeasurementWindow> figure) {
        return windows.stream().mapToDouble(figure).average().orElseThrow();
    }
}
