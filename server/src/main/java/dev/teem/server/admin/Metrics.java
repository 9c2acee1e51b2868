package dev.teem.server.admin;

import dev.teem.server.core.Phase;
import dev.teem.server.core.World;
import dev.teem.server.net.Traffic;
import dev.teem.storage.Store;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The server's numbers. A scrape reads only what has been recorded or published here, never the world. Recording
 * allocates nothing. Micrometer is loaded on a thread of its own, beside the restore; the same thread renders scrapes.
 */
public final class Metrics implements AutoCloseable {
    private final ExecutorService scraper =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("teem-metrics", true));
    private final Readings readings = new Readings();
    private final CompletableFuture<Meters> meters = CompletableFuture.supplyAsync(() -> new Meters(readings), scraper);
    private final CompletableFuture<JvmMeters> jvm =
            meters.thenApplyAsync(made -> new JvmMeters(made.registry), scraper);
    private final Tallies tallies = new Tallies();
    private final RecentTicks recentTicks = new RecentTicks();
    private @Nullable CompletableFuture<String> nextScrape;

    /** Tick thread. */
    public void recordPhase(Phase phase, long nanos) {
        meters.join().phase(phase).record(nanos, TimeUnit.NANOSECONDS);
    }

    /** Tick thread: the time after the last phase, in which the tick's changes go to the clients and the disk. */
    public void recordHandover(long nanos) {
        meters.join().handover.record(nanos, TimeUnit.NANOSECONDS);
    }

    /** Tick thread, as a tick ends: all that was done for it, and whether that took longer than a tick lasts. */
    public void recordTick(long nanos, boolean overran) {
        meters.join().tick.record(nanos, TimeUnit.NANOSECONDS);
        recentTicks.add(nanos);
        readings.lastTickEndNanos = System.nanoTime();
        if (overran) {
            readings.overruns.incrementAndGet();
        }
    }

    /** A tick began well after it was due. */
    public void countLateTick() {
        readings.lateTicks.incrementAndGet();
    }

    /** The ticks fell so far behind that their schedule began anew. */
    public void countScheduleRestart() {
        readings.scheduleRestarts.incrementAndGet();
    }

    /** Tick thread, between ticks, at least once a second. */
    public void publish(World world) {
        readings.world = count(world);
    }

    /** Any thread: one synced write. */
    public void recordSave(long nanos) {
        meters.join().save.record(nanos, TimeUnit.NANOSECONDS);
    }

    /** Any thread: when the newest good backup was taken; with a schedule and no backup yet, when the wait began. */
    public void noteBackup(Instant taken) {
        readings.lastBackup = taken;
    }

    public void countBackupFailure() {
        readings.backupFailures.incrementAndGet();
    }

    public void watchTraffic(Traffic traffic) {
        readings.traffic = traffic;
    }

    /** The suppliers are called from other threads, and must not wait. */
    public void watchSaving(DoubleSupplier lagSeconds, LongSupplier failures) {
        readings.saveLagSeconds = lagSeconds;
        readings.saveFailures = failures;
    }

    /** The supplier is called once for each scrape. While it throws a {@link StorageException}, the last figures stand. */
    public void watchStore(Supplier<Store.Figures> figures) {
        readings.storeSource = figures;
    }

    /** Tick thread. */
    WorldFigures count(World world) {
        return WorldFigures.of(world, tallies.sum(world.spaces()));
    }

    /** Tick thread: the {@code mean}, {@code p50}, {@code p99} and {@code max} of the last hundred ticks. */
    public Map<String, Double> tickMillis() {
        return recentTicks.inMillis();
    }

    Readings readings() {
        return readings;
    }

    /** Prometheus text. Those who ask while a scrape waits for its turn share it, so scrapes cannot pile up. */
    public synchronized CompletableFuture<String> scrape() {
        if (nextScrape == null) {
            nextScrape = CompletableFuture.supplyAsync(this::render, scraper);
        }
        return nextScrape.copy();
    }

    private String render() {
        synchronized (this) {
            nextScrape = null;
        }
        readings.readStore();
        return meters.join().registry.scrape();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Stopping does not wait for meters that are still being made.
    public void close() {
        jvm.thenAccept(JvmMeters::close).whenComplete((closed, fault) -> scraper.shutdown());
    }
}
