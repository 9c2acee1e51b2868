package dev.teem.server.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.HomeworldAllocator;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.universe.PlacementSearch;
import java.io.IOException;
import java.util.List;

/**
 * The {@code settle} workload, which measures the cost of placing homeworlds. It fills a universe with holdings
 * (players' settlements) by the real placement search, restarts the server, and then times the joins of new players.
 */
final class SettleWorkload implements Workload {
    private static final int JOINS = 200;
    private static final int JOINING_AT_ONCE = 5;

    static final String WORLD = """
            world: {name: Settle, seed: 1, day_length: 0, start: {space: field}}
            blocks: {grass: {}, stone: {}}
            spaces:
              field: {terrain: {flat: {height: 64, ground: grass}}}
              planet:
                template: true
                terrain: {hills: {height: 64, amplitude: 20, scale: 96, ground: grass, rock: stone}}
            species:
              settler: {homeworld: planet}
            universe:
              size: [100000, 100000]
              galaxies:
                core: {at: [0, 0], size: [100000, 100000], tile: {size: [100, 100], system_size: 1, fill: 0.5}}
            """;

    private final int holdings;

    SettleWorkload(int holdings) {
        if (holdings < 1) {
            throw new IllegalArgumentException("settle takes 1 holding or more");
        }
        this.holdings = holdings;
    }

    @Override
    public void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException {
        WorldFolders world = bench.writeWorld(WORLD);
        createHoldings(bench.benchOptions(), world);
        try (BenchFixture fixture = bench.serve(world)) {
            var joinProbe = new JoinLatencyProbe(fixture.clientPool());
            MeasurementWindow window = fixture.measure(() -> {
                bench.benchOptions().reportProgress("measuring " + JOINS + " first joins");
                for (int joined = 0; joined < JOINS; joined += JOINING_AT_ONCE) {
                    joinProbe.joinAtOnce(JOINING_AT_ONCE);
                }
            });
            report.addWithTarget(
                    "holdings",
                    "Holdings at the restart",
                    (double) window.before().get(ProbeCounter.HOLDINGS),
                    holdings);
            report.addWithTarget("players", "Players", window.atEnd(ProbeCounter.PLAYERS), JOINS);
            report.add("creatures", "Creatures alive", window.atEnd(ProbeCounter.CREATURES), "");
            window.reportRates(report);
            report.add("startMillis", "Start to ready", fixture.startMillis(), "ms");
            joinProbe.report(report, JOINS);
            reportSearches(window, report);
            window.reportCosts(report);
        }
    }

    private static void reportSearches(MeasurementWindow window, BenchReport report) {
        double ring = 8 * window.atEnd(ProbeCounter.RING_RADIUS);
        double cells = window.delta(ProbeCounter.RING_CELLS) / JOINS;
        double footprints = window.delta(ProbeCounter.RING_FOOTPRINTS) / JOINS;
        report.add("ringLength", "The ring's length", ring, "");
        report.add("cellsPerJoin", "Cells tested a join", cells, "");
        report.add("footprintsPerJoin", "Footprints tested a join", footprints, "");
        report.add("testsPerRingCell", "Those two, over the ring's length", (cells + footprints) / ring, "");
        report.add("cpuPerJoin", "CPU a join", window.cpuMillis() / JOINS, "ms");
    }

    /**
     * Fills the universe with holdings. One player's homeworld is the first holding, and the same player owns all the
     * others.
     */
    private void createHoldings(BenchOptions benchOptions, WorldFolders folders) {
        try (var harness = new HeadlessHarness(folders)) {
            var founder = new Founder(harness.world(), harness.join(0, 1).get(0).player());
            Command addHoldings = context -> founder.addHoldingsUpTo(holdings);
            for (long nextProgressAt = 0; founder.holdings() < holdings; harness.command(List.of(addHoldings))) {
                if (founder.holdings() >= nextProgressAt) {
                    benchOptions.reportProgress(
                            "founding: " + founder.holdings() + " of " + Plural.count(holdings, "holding"));
                    nextProgressAt += Math.max(50_000, holdings / 10);
                }
            }
        }
    }

    /** Adds holdings by running one placement search after another, for as long as each tick's budget lasts. */
    private static final class Founder {
        private final HomeworldAllocator homeworlds;
        private final Player player;
        private PlacementSearch search;

        Founder(World world, Player player) {
            this.homeworlds = requireNonNull(world.players().homeworlds());
            this.player = player;
            this.search = homeworlds.universe().beginSearch();
        }

        long holdings() {
            return homeworlds.universe().holdings();
        }

        Result addHoldingsUpTo(long wanted) {
            while (holdings() < wanted && search.advance()) {
                homeworlds.addHolding(player, requireNonNull(search.placement()).system());
                search = homeworlds.universe().beginSearch();
            }
            return Result.DONE;
        }
    }
}
