package dev.teem.server.runtime;

import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.core.Phase;
import dev.teem.server.core.World;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Times each tick and its phases for {@link Metrics}, and periodically publishes the world's counts there. It runs on
 * the tick thread, but any thread may call {@link #hasTickedRecently}.
 */
final class TickProfiler {
    private static final Logger LOG = LoggerFactory.getLogger(TickProfiler.class);
    private static final long PUBLISH_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long WARNING_INTERVAL_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final World world;
    private final Metrics metrics;
    private final long periodNanos;
    private long beganNanos;
    private long lapNanos;
    private long betweenTicksNanos;
    private long publishedNanos = System.nanoTime();
    private long warnedNanos = System.nanoTime() - WARNING_INTERVAL_NANOS;
    private volatile long endedNanos = System.nanoTime();

    TickProfiler(World world, Metrics metrics) {
        this.world = world;
        this.metrics = metrics;
        periodNanos = TimeUnit.SECONDS.toNanos(1) / world.content().world().tickRate();
        metrics.publish(world);
    }

    void beginTick(TickPacer.Start start) {
        beganNanos = System.nanoTime();
        lapNanos = beganNanos;
        if (start != TickPacer.Start.ON_TIME) {
            metrics.countLateTick();
        }
        if (start == TickPacer.Start.RESTARTED) {
            metrics.countScheduleRestart();
            warnOfRestart();
        }
    }

    private void warnOfRestart() {
        if (beganNanos - warnedNanos >= WARNING_INTERVAL_NANOS) {
            warnedNanos = beganNanos;
            LOG.warn("The server fell more than five ticks behind at tick {}, and has skipped that time", world.tick());
        }
    }

    void endPhase(Phase phase) {
        long nowNanos = System.nanoTime();
        metrics.recordPhase(phase, nowNanos - lapNanos);
        lapNanos = nowNanos;
    }

    /**
     * Returns the tick's duration in nanoseconds, including the work that the thread did between the previous tick and
     * this one.
     */
    long endTick() {
        if (beganNanos - publishedNanos >= PUBLISH_INTERVAL_NANOS) {
            publishedNanos = beganNanos;
            metrics.publish(world);
        }
        endedNanos = System.nanoTime();
        metrics.recordHandover(endedNanos - lapNanos);
        long tickNanos = endedNanos - beganNanos + betweenTicksNanos;
        metrics.recordTick(tickNanos, tickNanos > periodNanos);
        betweenTicksNanos = 0;
        return tickNanos;
    }

    void addToNextTick(long nanos) {
        betweenTicksNanos += nanos;
    }

    boolean hasTickedRecently() {
        return System.nanoTime() - endedNanos < STALL_NANOS;
    }
}
