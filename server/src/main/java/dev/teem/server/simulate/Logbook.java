package dev.teem.server.simulate;

import dev.teem.server.core.Changes;
import dev.teem.server.core.World;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.player.Notice;
import dev.teem.server.core.population.Band;
import dev.teem.server.core.population.Rejection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Accumulates statistics from each tick of a simulation, and builds the {@link Findings}. Its memory does not grow with
 * the number of ticks.
 */
final class Logbook {
    private static final int SAMPLES = 240;
    private static final int SQUARE_BLOCKS = 8;

    private record Gauge(String space, String cap, int limit) {}

    private record Corner(int x, int z) {}

    private final World world;
    private final long sampleEvery;
    private final Map<Gauge, List<Integer>> counts = new LinkedHashMap<>();
    private final SortedMap<String, Map<Corner, Long>> heat = new TreeMap<>();
    private final Set<String> turnedAway = new LinkedHashSet<>();
    private int samples;
    private long kills;
    private long deliveries;

    Logbook(World world, long ticks) {
        this.world = world;
        this.sampleEvery = Math.max(1, ticks / SAMPLES);
    }

    void note(Changes changes) {
        for (var announcement : changes.events()) {
            var event = announcement.event();
            if (event instanceof Entities.Appeared appeared && appeared.cause() == Appearance.SPAWNED) {
                var cell = appeared.entity().path().from().cell();
                var corner = new Corner(cell.x() & -SQUARE_BLOCKS, cell.z() & -SQUARE_BLOCKS);
                heat.computeIfAbsent(announcement.space().definition().name(), unused -> new LinkedHashMap<>())
                        .merge(corner, 1L, Long::sum);
            } else if (event instanceof Hit hit && hit.fatal() && hit.victim().isCreature()) {
                kills++;
            } else if (event instanceof Drops.Delivery) {
                deliveries++;
            }
        }
        for (var notice : changes.notices()) {
            if (notice instanceof Notice.Dismissed dismissed) {
                turnedAway.add(dismissed.why().message());
            }
        }
        if (changes.tick() % sampleEvery == 0) {
            sample();
        }
    }

    private void sample() {
        samples++;
        for (var space : world.spaces().loaded()) {
            for (var use : space.parts().population().capUses()) {
                String cap = (lowerCase(use.cap()) + " " + use.name()).strip();
                var series = counts.computeIfAbsent(
                        new Gauge(space.definition().name(), cap, use.limit()), unused -> new ArrayList<>());
                pad(series).set(samples - 1, Math.max(series.get(samples - 1), use.count()));
            }
        }
    }

    private List<Integer> pad(List<Integer> series) {
        series.addAll(Collections.nCopies(samples - series.size(), 0));
        return series;
    }

    Findings findings(int players) {
        var settings = world.content().world();
        var ecology = world.commons().ecology();
        var caps = new ArrayList<Findings.Series>();
        counts.forEach((gauge, series) -> caps.add(new Findings.Series(
                gauge.space, gauge.cap, gauge.limit == Integer.MAX_VALUE ? null : gauge.limit, pad(series))));
        caps.removeIf(series -> series.peak() == 0);
        var maps = new ArrayList<Findings.Heat>();
        heat.forEach((space, squares) -> maps.add(new Findings.Heat(
                space,
                SQUARE_BLOCKS,
                squares.entrySet().stream()
                        .map(square -> new Findings.Square(square.getKey().x, square.getKey().z, square.getValue()))
                        .toList())));
        return new Findings(
                settings.name(),
                settings.seed(),
                world.tick(),
                settings.tickRate(),
                players,
                totals(Tenure.values(), ecology::spawns),
                totals(Band.values(), ecology::despawns),
                totals(Rejection.values(), ecology::rejections),
                kills,
                deliveries,
                world.spaces().releases(),
                caps,
                maps,
                Silences.of(world),
                List.copyOf(turnedAway));
    }

    private static <E extends Enum<E>> Map<String, Long> totals(E[] kinds, ToLongFunction<E> total) {
        var totals = new LinkedHashMap<String, Long>();
        Stream.of(kinds).forEach(kind -> totals.put(lowerCase(kind), total.applyAsLong(kind)));
        return totals;
    }

    private static String lowerCase(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
