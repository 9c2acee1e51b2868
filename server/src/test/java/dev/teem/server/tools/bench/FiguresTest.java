package dev.teem.server.tools.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Motion;
import dev.teem.server.runtime.ContentSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiguresTest {
    private static final Appear PLAYER =
            at(1, 10).toBuilder().setKind(Appear.Kind.KIND_PLAYER).build();

    @Test
    void aRunUnderNineTenthsOfAFigureFails() {
        var report = new BenchReport("hunt");

        report.addWithTarget("kills", "Kills", 90, 100);
        assertThat(report.failures()).isEmpty();
        report.addWithTarget("pets", "Pets", 89.9, 100);
        report.addWithTarget("scope", "Scope", Double.NaN, 100);

        assertThat(report.failures()).hasSize(2).contains("Pets: 89.9 is under 90% of 100");
        assertThat(report.toJson()).contains("\"kills\":90,\"pets\":89.9,\"scope\":null,\"ok\":false");
        assertThat(report.toTable()).containsPattern("Pets +89.9 of 100");
    }

    @Test
    void onlyThePausesAndTheThreadTimesOfTheWindowAreReported(@TempDir Path folder) throws IOException {
        var log = new PauseLog(folder.resolve("pauses.log"));
        String pause = "Safepoint \"GenCollectForAllocation\", At safepoint: 5 ns, Total: %d ns\n";
        Files.writeString(log.file(), pause.formatted(250_000_000));
        var before = sample(0, 10, log, Map.of("1", thread("teem-tick", 4), "2", thread("C2 CompilerThre", 6)));
        Files.writeString(log.file(), pause.formatted(7_000_000) + pause.formatted(3_000_000), APPEND);
        var after = sample(
                10,
                70,
                log,
                Map.of(
                        "1",
                        thread("teem-tick", 24),
                        "3",
                        thread("teem-net-1-1", 30),
                        "4",
                        thread("teem-tick-repli", 5)));
        var clients = new MeasurementWindow.Clients(0, 0, new ClientSideStats().takeInterval(), 0, List.of());
        var report = new BenchReport("idle");

        new MeasurementWindow(before, after, clients).reportCosts(report);

        assertThat(report.toJson())
                .contains("\"pauses\":2,\"pauseMax\":7,")
                .contains("\"cpuPerTick\":6,\"cpuSockets\":3,\"cpuTick\":2,", "\"cpuCompiler\":0,", "\"cpuOther\":1,");
    }

    private static ThreadTimes.ThreadTime thread(String name, long cpuMillis) {
        return new ThreadTimes.ThreadTime(name, cpuMillis * 1_000_000);
    }

    private static ProcessSample sample(
            long ticks, long cpuMillis, PauseLog log, Map<String, ThreadTimes.ThreadTime> threads) throws IOException {
        var counters = Stream.of(ProbeCounter.values()).collect(Collectors.toMap(Enum::name, counter -> ticks));
        return new ProcessSample(counters, cpuMillis * 1_000_000, 100, new ThreadTimes(threads), log.readNanos());
    }

    @Test
    void anAuditFindsAGhostAMissingCreatureAndAMisplacedOne() {
        var truth = entities(PLAYER, at(2, -64), at(3, 127.9), at(4, 128), at(5, -64.1));

        assertThat(audit(truth, PLAYER, at(2, -64), at(3, 127.9))).isEqualTo(new ReplicaChecker.Comparison(2, 0));
        assertThat(audit(truth, PLAYER, at(2, -64), at(3, 127.9), at(4, 128)))
                .isEqualTo(new ReplicaChecker.Comparison(3, 1));
        assertThat(audit(truth, PLAYER, at(2, -64))).isEqualTo(new ReplicaChecker.Comparison(2, 1));
        assertThat(audit(truth, PLAYER, at(2, -63.99), at(3, 127.9))).isEqualTo(new ReplicaChecker.Comparison(2, 1));
    }

    @Test
    void aMeadowSharesOutEveryCreatureAndHasAbout110InScope() throws Exception {
        var content = ContentSource.READER.readYaml(new MeadowWorkload(7, 100).yaml());

        assertThat(content.placements().values().stream()
                        .mapToInt(plot -> plot.spawner().maxAlive()))
                .containsExactlyInAnyOrder(15, 15, 14, 14, 14, 14, 14);
        assertThat(new MeadowWorkload(200, 10_000).expectedScope()).isEqualTo(112);
    }

    @Test
    void aBattleExpectsTheScopeOfItsMedianPlayer() {
        // Ten plots in rows of four give scopes of 4, 4, 4, 4, 5, 6, 6, 6, 7 and 8 plots.
        assertThat(new BattleWorkload(500).expectedScope()).isEqualTo(250);
        assertThat(new BattleWorkload(5000).expectedScope()).isEqualTo(450);
    }

    @Test
    void everyWorkloadIsValidContentWithTheDefaultBudgets() throws Exception {
        var defaults = ContentSource.READER.readBundled("valley").world().budgets();
        for (String yaml : List.of(
                CrowdWorkload.WORLD,
                ChurnWorkload.WORLD,
                HuntWorkload.yaml(),
                CityWorkload.yaml(2000, 1),
                AsleepWorkload.yaml(),
                SettleWorkload.WORLD)) {
            assertThat(ContentSource.READER.readYaml(yaml).world().budgets()).isEqualTo(defaults);
        }
    }

    private static ReplicaChecker.Comparison audit(List<Entity> truth, Appear... copy) {
        return ReplicaChecker.compare(entities(copy), truth, 1, PLAYER.getId(), 1);
    }

    private static List<Entity> entities(Appear... appeared) {
        var scope = new Scope();
        scope.apply(
                Frame.newBuilder().setTick(1).addAllAppeared(List.of(appeared)).build());
        return scope.entities();
    }

    private static Appear at(long id, double x) {
        return Appear.newBuilder()
                .setId(id)
                .setKind(Appear.Kind.KIND_CREATURE)
                .setMotion(Motion.newBuilder().setFrom(new Point(x, 64, 0).toPosition()))
                .build();
    }
}
