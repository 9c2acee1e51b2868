package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.storage.TestDatabase;
import dev.teem.server.storage.TestPostgres;
import dev.teem.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** These assert that the work was done, and nothing of its speed, on which the exit code also depends. */
class BenchCommandTest {
    @Test
    void aSmallMeadowFillsAndItsClientsMatchTheServer() {
        JsonNode report = bench("meadow 4 22");

        assertThat(report.get("players").asInt()).isEqualTo(4);
        assertThat(report.get("creatures").asInt()).isEqualTo(22);
        assertThat(report.get("clientsChecked").asInt()).isEqualTo(4);
        assertThat(report.get("entitiesChecked").asInt()).isPositive();
        assertThat(report.get("mismatches").asInt()).isZero();
        assertThat(report.get("p99").asDouble()).isPositive();
        assertThat(report.get("inputP50").asDouble()).isPositive();
        assertThat(report.get("BperClientS").asDouble()).isPositive();
        if (OS.LINUX.isCurrentOs()) {
            assertThat(report.get("cpuTick").asDouble()).isPositive();
            assertThat(report.get("cpuSockets").asDouble()).isPositive();
        }
    }

    @Test
    void anotherJarNeedsItsOptionsAndOneThatCannotStartIsReported(@TempDir Path checkout) throws IOException {
        Path jar = Files.createDirectory(checkout.resolve("target")).resolve("teem.jar");

        CliResult.of("bench", "idle", "--jar", jar).failedWith(2, "there is no jar at");
        CliResult.of("bench", "idle", "--jdk", checkout).failedWith(2, "is not the home of a JDK");
        Files.createFile(jar);
        CliResult.of("bench", "idle", "--jar", jar).failedWith(2, "the jvm.options of its release must be beside");
        Files.writeString(checkout.resolve("jvm.options"), "-Xms64m");
        CliResult run = CliResult.of("bench", "idle", "--jar", jar);

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("corrupt jarfile", "Its jar may be too old for this workload");
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "crowd",
                "churn",
                "hunt",
                "mesh",
                "battle 500",
                "city",
                "asleep 600",
                "settle 1000",
                "storm",
                "rush",
                "standalone"
            })
    void everyWorkloadRunsAndNoClientDiffersFromTheServer(String workload) {
        JsonNode report = bench(workload);

        assertThat(report.get("players").asInt()).isGreaterThanOrEqualTo(10);
        assertThat(report.path("mismatches").asInt(0)).isZero();
    }

    @Tag("long")
    @Test
    void twoNodesEachGetTheirShareAndHandPlayersOver() {
        TestPostgres.shared(); // This skips the test where PostgreSQL is missing. The benchmark starts its own.

        JsonNode report = bench("cluster 2", 10);

        assertThat(report.get("players").asInt()).isBetween(90, 100);
        assertThat(report.get("node2CpuPerTick").asDouble()).isPositive();
        assertThat(report.get("handovers").asInt())
                .isBetween(1, report.get("travels").asInt() + 2);
        assertThat(report.get("handoverP50").asInt()).isPositive();
        assertThat(report.get("databaseRowsPerSecond").asDouble()).isPositive();
        assertThat(report.get("databaseCommitsPerSecond").asDouble()).isPositive();
        assertThat(report.get("entitiesChecked").asInt()).isPositive();
        assertThat(report.get("mismatches").asInt()).isZero();
    }

    @Test
    void aDatabaseThatHoldsAWorldIsLeftAlone() {
        TestDatabase database = TestPostgres.shared().newDatabase();
        database.location().open(Store.Inspection.NONE).close();

        CliResult.of("bench", "cluster", "--database", database.url()).failedWith(1, "already holds a world");

        assertThat(database.number("SELECT count(*) FROM teem.nodes")).isEqualTo(1);
    }

    @Test
    void wrongClusterOptionsAreRefusedInOneLine() {
        CliResult.of("bench", "cluster", "0").failedWith(2, "1 to 16 nodes");
        CliResult.of("bench", "cluster", "--database", "world").failedWith(2, "Invalid value for --database");
        CliResult.of("bench", "standalone", "--database", "postgresql://127.0.0.1/world")
                .failedWith(2, "only for the workload cluster");
    }

    private static JsonNode bench(String workload) {
        return bench(workload, 1);
    }

    private static JsonNode bench(String workload, int seconds) {
        String line =
                "bench " + workload + " --json --warmup 0 --seconds " + seconds + " --jvm=-XX:TieredStopAtLevel=1";
        CliResult run = CliResult.of((Object[]) line.split(" "));
        assertThat(run.out()).as(run.err()).hasLineCount(1);
        JsonNode report = JsonMapper.shared().readTree(run.out());
        assertThat(run.exitCode()).isEqualTo(report.get("ok").asBoolean() ? 0 : 1);
        return report;
    }
}
