package dev.teem.server.tools.simulate;

import dev.teem.server.admin.metrics.EnumLabels;
import dev.teem.server.core.World;
import dev.teem.server.core.population.cap.Cap;
import dev.teem.server.tools.simulate.SimulationResult.CapSeries;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Records the count under every cap (a limit on the number of creatures) during a simulation. It divides the run into
 * equal intervals and keeps the highest count of each. It reads the counts after every tick, so it misses no peak.
 */
final class CapRecorder {
    private static final int MAX_INTERVALS = 240;

    /** One cap of a space. All copies of a template share a key. */
    private record Key(String space, Cap cap, String name, int limit) {}

    private final World world;
    private final long ticks;
    private final int intervals;

    /** The highest count in each interval, for the caps that have had a count above 0. */
    private final Map<Key, int[]> peaks = new HashMap<>();

    private long ticksRecorded;

    /** {@code ticks} is the length of the whole run. */
    CapRecorder(World world, long ticks) {
        this.world = world;
        this.ticks = ticks;
        this.intervals = (int) Math.min(ticks, MAX_INTERVALS);
    }

    void recordTick() {
        int interval = (int) (ticksRecorded++ * intervals / ticks);
        for (var space : world.spaces().loaded()) {
            for (var use : space.view().capUses()) {
                if (use.count() > 0) {
                    var key = new Key(space.definition().name(), use.cap(), use.name(), use.limit());
                    int[] counts = peaks.computeIfAbsent(key, unused -> new int[intervals]);
                    counts[interval] = Math.max(counts[interval], use.count());
                }
            }
        }
    }

    /** Returns the series by space. Within a space, the shared caps come before those of the spawners. */
    List<CapSeries> series() {
        return peaks.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Key::space)
                        .thenComparing(key -> key.cap == Cap.SPAWNER)
                        .thenComparing(Key::cap)
                        .thenComparing(Key::name)))
                .map(entry -> seriesOf(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static CapSeries seriesOf(Key key, int[] counts) {
        return new CapSeries(
                key.space,
                (EnumLabels.of(key.cap) + " " + key.name).strip(),
                key.limit == Integer.MAX_VALUE ? null : key.limit,
                Arrays.stream(counts).boxed().toList());
    }
}
