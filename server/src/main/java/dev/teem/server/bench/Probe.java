package dev.teem.server.bench;

import dev.teem.server.core.World;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.runtime.Server;
import dev.teem.server.runtime.TickReport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/**
 * The part of the benchmark that runs inside the server's process. It prints the game port, and then answers each line
 * of input with one line of counters. The counters are updated and read on the tick thread.
 */
public final class Probe {
    /** Distinguishes the probe's output lines from log lines. */
    static final String MARK = "probe ";

    private final Histogram recentTickNanos = new Histogram(3);
    private long ticks;
    private long tickNanos;
    private long lateTicks;
    private long restarts;
    private long kills;
    private long deliveries;

    private Probe() {}

    /** Answers requests until the input ends. It then returns, so that a server never outlives its benchmark. */
    public static void answer(Server server, BufferedReader in, PrintWriter out) throws IOException {
        var probe = new Probe();
        server.onTick(probe::note);
        out.println(MARK + server.port());
        while (in.readLine() != null) {
            Map<Count, Long> counts = server.desk().ask(probe::read).join();
            out.println(counts.entrySet().stream().map(Object::toString).collect(Collectors.joining(" ", MARK, "")));
        }
    }

    private void note(TickReport tick) {
        ticks++;
        tickNanos += tick.nanos();
        recentTickNanos.recordValue(tick.nanos());
        lateTicks += tick.late() ? 1 : 0;
        restarts += tick.restarted() ? 1 : 0;
        for (var announcement : tick.changes().events()) {
            kills += announcement.event() instanceof Hit hit && hit.fatal() ? 1 : 0;
            deliveries += announcement.event() instanceof Drops.Delivery ? 1 : 0;
        }
    }

    private Map<Count, Long> read(World world) {
        var counts = new EnumMap<Count, Long>(Count.class);
        counts.put(Count.CLOCK_NANOS, System.nanoTime());
        counts.put(Count.TICKS, ticks);
        counts.put(Count.LATE_TICKS, lateTicks);
        counts.put(Count.SCHEDULE_RESTARTS, restarts);
        counts.put(Count.TICK_NANOS, tickNanos);
        counts.put(Count.TICK_P50_NANOS, recentTickNanos.getValueAtPercentile(50));
        counts.put(Count.TICK_P99_NANOS, recentTickNanos.getValueAtPercentile(99));
        counts.put(Count.TICK_MAX_NANOS, recentTickNanos.getMaxValue());
        counts.put(Count.KILLS, kills);
        counts.put(Count.DELIVERIES, deliveries);
        recentTickNanos.reset();
        readWorld(world, counts);
        return counts;
    }

    private static void readWorld(World world, Map<Count, Long> counts) {
        var heads = Headcount.of(world);
        counts.put(Count.PLAYERS, (long) heads.players());
        counts.put(Count.CREATURES, heads.creatures());
        counts.put(Count.SPAWNS, heads.spawns());
        counts.put(Count.DESPAWNS, heads.despawns());
        counts.put(Count.HOLDINGS, heads.holdings());
        counts.put(Count.RELEASES, world.spaces().releases());
        counts.put(Count.RAYS, world.commons().rays().total());
        counts.put(Count.PROBED_CELLS, world.commons().cells().total());
        counts.put(Count.PATH_NODES, world.commons().pathNodes().total());
        var universe = world.universe();
        counts.put(Count.RING_RADIUS, universe == null ? 0L : universe.radius());
        counts.put(Count.RING_CELLS, universe == null ? 0 : universe.cellsTested());
        counts.put(Count.RING_FOOTPRINTS, universe == null ? 0 : universe.footprintsTested());
    }
}
