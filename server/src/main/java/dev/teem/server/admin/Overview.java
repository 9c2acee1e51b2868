package dev.teem.server.admin;

import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.population.Band;
import dev.teem.server.core.population.Cap;
import dev.teem.server.core.population.CapUse;
import dev.teem.server.core.space.Space;
import dev.teem.server.net.Traffic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The console commands that summarize the world: {@code status}, {@code time}, {@code population} and {@code ring}. */
final class Overview {
    private static final int MOST_SPACES = 20;
    private static final int MINUTES_A_DAY = 24 * 60;

    private final Clerk clerk;
    private final Metrics metrics;

    Overview(Clerk clerk, Metrics metrics) {
        this.clerk = clerk;
        this.metrics = metrics;
    }

    CompletableFuture<Report> status(Line line) {
        line.end();
        boolean saving = clerk.desk().vitality().saving();
        return clerk.ask(world -> {
            var figures = metrics.count(world);
            var commons = world.commons();
            return new Report()
                    .put("world", world.content().world().name())
                    .put("tick", world.tick())
                    .put("tick_rate", commons.clock().tickRate())
                    .put("tick_ms", metrics.tickMillis())
                    .put("overruns", metrics.readings().overruns.get())
                    .put("saving", saving)
                    .put("saved_tick", commons.journal().savedTick())
                    .put("players", figures.players())
                    .put("connections", metrics.readings().ofTraffic(Traffic::connections))
                    .put("spaces", world.spaces().loaded().size())
                    .put("spawners", figures.spaces().spawners)
                    .put("ambient_spawning", commons.ecology().isAmbientSpawning())
                    .put("creatures", creaturesOf(figures.spaces()))
                    .put("spawns", figures.totalOf(Tenure.values()))
                    .put("despawns", figures.totalOf(Band.values()))
                    .put("releases", figures.releases())
                    .put("chunks", figures.spaces().chunks)
                    .put("rays", figures.rays())
                    .put("cells", commons.cells().total())
                    .put("path_nodes", commons.pathNodes().total());
        });
    }

    private static Report creaturesOf(Tally tally) {
        var creatures = new Report();
        for (var policy : Tenure.values()) {
            creatures.put(Words.of(policy), tally.creatures(policy));
        }
        return creatures.put("total", tally.creatures());
    }

    CompletableFuture<Report> time(Line line) {
        line.end();
        return clerk.ask(world -> {
            var clock = world.commons().clock();
            long day = clock.dayTicks();
            long sinceNoon = day == 0 ? 0 : clock.now() % day * MINUTES_A_DAY / day;
            long minute = (sinceNoon + MINUTES_A_DAY / 2) % MINUTES_A_DAY;
            String time = String.format(Locale.ROOT, "%02d:%02d", minute / 60, minute % 60);
            String phase = clock.isNight() ? "night" : "day";
            return Report.saying("tick " + clock.now() + ", " + time + ", " + phase)
                    .put("tick", clock.now())
                    .put("time_of_day", time)
                    .put("phase", phase)
                    .put("day_ticks", day);
        });
    }

    CompletableFuture<Report> population(Line line) {
        return clerk.askOfSpaces(line.optionalLast("SPACE"), (world, spaces) -> {
            var shown = spaces.subList(0, Math.min(spaces.size(), MOST_SPACES));
            var uses = new ArrayList<Map.Entry<Space, CapUse>>();
            for (var space : shown) {
                space.parts().population().capUses().forEach(use -> uses.add(Map.entry(space, use)));
            }
            // List the shared caps first. They are few and explain the most, so truncation should drop the per-spawner
            // caps.
            uses.sort(Comparator.comparing(use -> use.getValue().cap() == Cap.SPAWNER));
            var rays = world.commons().rays();
            return new Report()
                    .put("tick", world.tick())
                    .put("rays", new Report().put("this_tick", rays.spent()).put("budget", rays.limit()))
                    .table("spaces", shown.stream().map(Overview::spaceRow), spaces.size())
                    .table("caps", uses.stream().map(use -> capRow(use.getKey(), use.getValue())), uses.size());
        });
    }

    private static Report spaceRow(Space space) {
        var population = space.parts().population();
        var row = new Report()
                .put("space", space.name())
                .put("players", space.parts().interest().players().size());
        for (var policy : Tenure.values()) {
            row.put(Words.of(policy), population.census().living(policy));
        }
        return row.put("queue", population.queued());
    }

    private static Report capRow(Space space, CapUse use) {
        return new Report()
                .put("space", space.name())
                .put("cap", Words.of(use.cap()))
                .put("name", use.name())
                .put("count", use.count())
                .limit("limit", use.limit());
    }

    CompletableFuture<Report> ring(Line line) {
        line.end();
        return clerk.ask(world -> {
            var universe = world.universe();
            if (universe == null) {
                return Report.saying("This world has no universe, so everyone starts at world.start.");
            }
            return new Report()
                    .put("radius", universe.radius())
                    .put("holdings", universe.holdings())
                    .put("systems_generated", universe.systemsGenerated())
                    .put("stray_systems", universe.straySystems())
                    .put("full", universe.isKnownFull())
                    .put("joining", world.players().joins().waiting())
                    .lines(
                            "searches",
                            universe.recentSearches().stream()
                                    .flatMap(search -> search.describe().stream())
                                    .toList());
        });
    }
}
