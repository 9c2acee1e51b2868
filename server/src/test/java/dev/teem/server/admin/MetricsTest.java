package dev.teem.server.admin;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Phase;
import dev.teem.server.runtime.TestServer;
import dev.teem.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    @TempDir
    Path folder;

    private static void awaitPositive(AdminHttpClient caller, String... series) {
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            var scraped = caller.metrics();
            assertThat(series)
                    .allSatisfy(name -> assertThat(scraped.get(name)).as(name).isPositive());
        });
    }

    @Test
    void theMetricsFollowAWorldInPlay() throws Exception {
        String world = ConsoleFixtures.WORLD
                .replace("per_player: 40}", "per_player: 40, despawn: {near: 1, idle: 1, chance: 1}}")
                .replace("entity_limit: 10000", "entity_limit: 10000, spawns_per_tick: 1");
        try (var server = TestServer.start(folder, world)) {
            var admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
            var before = admin.metrics();
            assertThat(before).containsEntry("teem_players", 0.0).containsEntry("teem_spawners", 1.0);

            server.player("ann");
            server.player("bob").close();
            admin.text("spawn tortoise 1 64 1");
            admin.text("backup " + folder.resolve("backups"));

            awaitPositive(
                    admin,
                    "teem_tick_seconds_count",
                    "teem_tick_phase_seconds_sum{phase=\"spawning\"}",
                    "teem_tick_phase_seconds_sum{phase=\"handover\"}",
                    "teem_tick_age_seconds",
                    "teem_players",
                    "teem_connections",
                    "teem_creatures{policy=\"ambient\"}",
                    "teem_creatures{policy=\"placed\"}",
                    "teem_spawns_total{policy=\"encounter\"}",
                    "teem_spawn_rejections_total{reason=\"max_alive\"}",
                    "teem_cap_usage_ratio{cap=\"category\"}",
                    "teem_despawns_total{band=\"idle\"}",
                    "teem_sight_rays_total",
                    "teem_releases_total",
                    "teem_chunks",
                    "teem_sent_bytes_total",
                    "teem_disconnects_total{reason=\"left\"}",
                    "teem_save_seconds_count",
                    "teem_backup_age_seconds",
                    "rocksdb_memtable_bytes",
                    "jvm_threads_live_threads",
                    "process_start_time_seconds");
            assertThat(admin.metrics().keySet().stream().filter(name -> name.startsWith("teem_")))
                    .as("every series is there from the start")
                    .allMatch(before::containsKey);
        }
    }

    @Test
    void spawnsThatCannotLeaveTheQueueAreCounted() throws Exception {
        try (var server =
                TestServer.start(folder, ConsoleFixtures.WORLD.replace("entity_limit: 10000", "spawns_per_tick: 0"))) {
            server.player("ann");
            awaitPositive(
                    ConsoleFixtures.adminClient(server, Role.OBSERVER),
                    "teem_spawn_queue",
                    "teem_cap_usage_ratio{cap=\"spawner\"}");
        }
    }

    @Test
    void aChangeToASleepingSpaceIsCounted() throws Exception {
        try (var server = TestServer.start(folder, ConsoleFixtures.WORLD)) {
            var admin = ConsoleFixtures.adminClient(server, Role.ADMIN);
            until(
                    "the glade sleeps",
                    () -> server.ask(world -> world.spaces().awake().isEmpty()));
            assertThat(admin.json("status").get("spawners").asInt()).isEqualTo(1);

            admin.text("spawner pasture delete");

            until("the gauge follows", () -> admin.metrics().get("teem_spawners") == 0);
        }
    }

    @Test
    void aFirstJoinShowsInTheRingAndItsGauges() throws Exception {
        String universe = ConsoleFixtures.WORLD + """
                species:
                  yeti: {homeworld: ruin}
                universe:
                  size: [40, 40]
                  galaxies:
                    core: {at: [0, 0], size: [40, 40], tile: {size: [10, 10], system_size: 1, fill: 1}}
                """;
        try (var server = TestServer.start(folder, universe)) {
            var observer = ConsoleFixtures.adminClient(server, Role.OBSERVER);
            long ann = ConsoleFixtures.idOf(server.player("ann"));

            awaitPositive(observer, "teem_holdings", "teem_systems_generated");
            assertThat(observer.text("ring")).contains("holdings: 1\n", "systems_generated: 1\n", "core/");
            assertThat(observer.text("spawners")).contains("home-" + ann + "/cellar");
            assertThat(observer.get("/metrics").body()).doesNotContain("home-");
        }
    }

    @Test
    void aStalledTickShowsWhileItLasts() throws Exception {
        try (var server = TestServer.start(folder, ConsoleFixtures.WORLD)) {
            var observer = ConsoleFixtures.adminClient(server, Role.OBSERVER);
            var released = new CompletableFuture<Boolean>();
            var stall = server.server().worldHandle().query(world -> released.join());
            try {
                until("the tick has aged", () -> observer.metrics().get("teem_tick_age_seconds") > 0.3);
            } finally {
                released.complete(true);
            }
            done(stall);

            awaitPositive(observer, "teem_tick_overruns_total", "teem_tick_restarts_total", "teem_tick_late_total");
        }
    }

    @Test
    void aFailingDiskShowsAndDoesNotSpoilTheScrape() {
        try (var metrics = new Metrics()) {
            var store = Store.open(folder);
            metrics.bindStoreStats(store::stats);
            metrics.bindSaveStats(() -> 2.5, () -> 3);
            store.close();

            assertThat(AdminHttpClient.seriesIn(done(metrics.scrape())))
                    .containsEntry("teem_save_lag_seconds", 2.5)
                    .containsEntry("teem_save_failures_total", 3.0);
        }
    }

    @Test
    void recordingATickAllocatesNextToNothing() {
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        var phases = Phase.values();
        try (var metrics = new Metrics()) {
            metrics.recordTick(1, false);
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int tick = 0; tick < 10_000; tick++) {
                for (var phase : phases) {
                    metrics.recordPhase(phase, 30_000);
                }
                metrics.recordHandover(30_000);
                metrics.recordTick(300_000, false);
            }

            assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 10_000)
                    .isLessThan(64);
            assertThat(AdminHttpClient.seriesIn(done(metrics.scrape())))
                    .containsEntry("teem_tick_seconds_bucket{le=\"2.5E-4\"}", 1.0)
                    .containsEntry("teem_tick_seconds_bucket{le=\"5.0E-4\"}", 10_001.0);
        }
    }

    @Test
    void theGuideHasEveryMetric() throws IOException {
        try (var metrics = new Metrics()) {
            var names = done(metrics.scrape())
                    .lines()
                    .filter(line -> line.startsWith("# TYPE teem_") && !line.contains("_max "))
                    .map(line -> "`" + line.split(" ", -1)[2]);

            assertThat(Files.readString(Path.of("../docs/monitoring.md"))).contains(names.toList());
        }
    }
}
