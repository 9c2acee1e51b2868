package dev.teem.server.admin.console;

import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.admin.metrics.SpaceStats;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.World;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.cap.Cap;
import dev.teem.server.core.population.cap.CapUse;
import dev.teem.server.core.population.spawn.DespawnReason;
import dev.teem.server.core.space.Space;
import dev.teem.server.net.transport.GatewayStats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The console commands that summarize the world: {@code status}, {@code time}, {@code population} and {@code ring}. */
final class StatusCommands {
    private static final int MAX_SPACES = 20;
    private static final int MINUTES_PER_DAY = 24 * 60;

    private final ConsoleWorldClient worldClient;
    private final Metrics metrics;

    StatusCommands(ConsoleWorldClient worldClient, Metrics metrics) {
        this.worldClient = worldClient;
        this.metrics = metrics;
    }

    CompletableFuture<ConsoleReport> status(ConsoleArguments line) {
        line.requireEnd();
        boolean saving = worldClient.worldHandle().healthStatus().saving();
        var reloads = worldClient.worldHandle().reloadStatus();
        return worldClient.query(world -> {
            var stats = metrics.collectStats(world);
            var services = world.services();
            return new ConsoleReport()
                    .put("world", world.content().world().name())
                    .put("tick", world.tick())
                    .put("tick_rate", services.clock().tickRate())
                    .putOfNode("tick_ms", metrics.tickMillis())
                    .putOfNode("overruns", metrics.gauges().overruns.get())
                    .putOfNode("saving", saving)
                    .putOfNode("saved_tick", services.dirtyTracker().savedTick())
                    .putCount("players", stats.players())
                    .putCount("connections", metrics.gauges().gatewayStat(GatewayStats::connections))
                    .putCount("spaces", world.spaces().loaded().size())
                    .putCount("spawners", stats.spaces().spawners)
                    .put("ambient_spawning", services.globalSpawnState().isAmbientSpawning())
                    .put("creatures", creaturesOf(stats.spaces()))
                    .putCount("spawns", stats.totalOf(SpawnPolicy.values()))
                    .putCount("despawns", stats.totalOf(DespawnReason.values()))
                    .putCount("releases", stats.releases())
                    .putCount("chunks", stats.spaces().chunks)
                    .putCount("rays", stats.rays())
                    .putCount("cells", services.cellBudget().total())
                    .putCount("path_nodes", services.pathNodeBudget().total())
                    .putOfNode("reloads", reloads.reloads())
                    .put("last_reload", lastOutcomeOf(reloads))
                    .lines("content_faults", reloads.faults());
        });
    }

    private static String lastOutcomeOf(WorldHandle.ReloadStatus reloads) {
        if (!reloads.faults().isEmpty()) {
            return "refused";
        }
        return reloads.reloads() == 0 ? "none" : "applied";
    }

    private static ConsoleReport creaturesOf(SpaceStats stats) {
        var creatures = new ConsoleReport();
        for (var policy : SpawnPolicy.values()) {
            creatures.putCount(EnumLabels.of(policy), stats.creatures(policy));
        }
        return creatures.putCount("total", stats.creatures());
    }

    CompletableFuture<ConsoleReport> time(ConsoleArguments line) {
        line.requireEnd();
        return worldClient.query(world -> {
            var clock = world.services().clock();
            long day = clock.dayTicks();
            long sinceNoon = day == 0 ? 0 : clock.ticksSinceNoon(clock.now()) * MINUTES_PER_DAY / day;
            long minute = (sinceNoon + MINUTES_PER_DAY / 2) % MINUTES_PER_DAY;
            String time = String.format(Locale.ROOT, "%02d:%02d", minute / 60, minute % 60);
            String phase = clock.isNight() ? "night" : "day";
            return ConsoleReport.ofMessage("tick " + clock.now() + ", " + time + ", " + phase)
                    .put("tick", clock.now())
                    .put("time_of_day", time)
                    .put("phase", phase)
                    .put("day_ticks", day);
        });
    }

    CompletableFuture<ConsoleReport> population(ConsoleArguments line) {
        return worldClient.querySpaces(line.optionalLastWord("SPACE"), (world, spaces) -> {
            var shown = spaces.subList(0, Math.min(spaces.size(), MAX_SPACES));
            var uses = new ArrayList<Map.Entry<Space, CapUse>>();
            for (var space : shown) {
                space.view().capUses().forEach(use -> uses.add(Map.entry(space, use)));
            }
            // List the shared caps first. They are few and explain the most, so truncation should drop the per-spawner
            // caps.
            uses.sort(Comparator.comparing(use -> use.getValue().cap() == Cap.SPAWNER));
            var rays = world.services().rayBudget();
            return new ConsoleReport()
                    .put("tick", world.tick())
                    .put(
                            "rays",
                            new ConsoleReport()
                                    .putCount("this_tick", rays.spent())
                                    .putCount("budget", rays.limit()))
                    .table("spaces", shown.stream().map(StatusCommands::spaceRow), spaces.size())
                    .table("caps", uses.stream().map(use -> capRow(use.getKey(), use.getValue())), uses.size());
        });
    }

    private static ConsoleReport spaceRow(Space space) {
        var view = space.view();
        var row = new ConsoleReport()
                .put("space", space.name())
                .put("players", space.view().players().size());
        for (var policy : SpawnPolicy.values()) {
            row.put(EnumLabels.of(policy), view.livingCreatures(policy));
        }
        return row.put("queue", view.queuedSpawns());
    }

    private static ConsoleReport capRow(Space space, CapUse use) {
        return new ConsoleReport()
                .put("space", space.name())
                .put("cap", EnumLabels.of(use.cap()))
                .put("name", use.name())
                .put("count", use.count())
                .putLimit("limit", use.limit());
    }

    CompletableFuture<ConsoleReport> ring(ConsoleArguments line) {
        line.requireEnd();
        return worldClient.whereItIs(RequestTarget.UNIVERSE, () -> worldClient.query(StatusCommands::ringOf));
    }

    private static ConsoleReport ringOf(World world) {
        var universe = RequestTarget.universeOf(world);
        if (universe == null) {
            return ConsoleReport.ofMessage("This world has no universe, so everyone starts at world.start.");
        }
        return new ConsoleReport()
                .put("radius", universe.radius())
                .put("holdings", universe.holdings())
                .put("systems_generated", universe.systemsGenerated())
                .put("stray_systems", universe.orphanedSystems())
                .put("full", universe.isKnownFull())
                .put("joining", world.players().joins().waiting())
                .lines(
                        "searches",
                        universe.recentSearches().stream()
                                .flatMap(search -> search.describe().stream())
                                .toList());
    }
}
