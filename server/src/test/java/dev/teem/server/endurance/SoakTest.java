package dev.teem.server.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.tools.bots.BotPool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Players come and go in the bundled valley for {@code -Dteem.soakMinutes}. The first third of the time is for warming
 * up, and the last is compared with the second.
 */
@Tag("long")
@Tag("soak")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads /proc")
class SoakTest {
    private static final double MINUTES = Double.parseDouble(System.getProperty("teem.soakMinutes", "30"));
    private static final Duration BETWEEN_JOINS = Duration.ofSeconds(2);
    private static final int NAMES = 40;
    private static final int PLAYING = 6;
    private static final double MIB = 1 << 20;

    private static final double MEMORY_GROWTH = 1.05;
    /** A flush opens a table, and a socket may not have closed yet. */
    private static final int MORE_FILES = 4;
    /** Each flush adds a small table, until a compaction merges them. */
    private static final double MORE_TABLES = 2 * MIB;
    /** The log is a sawtooth whose tooth may outlast the run, so it is held to the size that forces a flush. */
    private static final double LARGEST_LOG = 9 * MIB;

    private final List<Footprint> samples = new ArrayList<>();

    @Test
    void memoryFilesAndTheDataFolderLevelOff(@TempDir Path data) throws Exception {
        try (var teem = TeemProcess.serve(TeemProcess.shippedJvmOptions(), data)) {
            play(teem, data);
            assertThat(teem.terminate()).as(teem.output()).isZero();
            assertThat(teem.output()).doesNotContain("ERROR");
        }
        print("resident MiB", Footprint::resident, MIB);
        print("open files", Footprint::openFiles, 1);
        print("data folder MiB", Footprint::folder, MIB);
        print("  its log", Footprint::writeAheadLogs, MIB);
        print("  the rest", Footprint::otherData, MIB);

        assertSoftly(softly -> {
            softly.assertThat(third(2, Footprint::resident).getAverage())
                    .as("resident memory")
                    .isLessThan(third(1, Footprint::resident).getMax() * MEMORY_GROWTH);
            softly.assertThat(third(2, Footprint::openFiles).getAverage())
                    .as("open files")
                    .isLessThan(third(1, Footprint::openFiles).getAverage() + MORE_FILES);
            softly.assertThat(third(2, Footprint::otherData).getAverage())
                    .as("the data folder without its log")
                    .isLessThan(third(1, Footprint::otherData).getMax() + MORE_TABLES);
            softly.assertThat(samples.stream()
                            .mapToDouble(Footprint::writeAheadLogs)
                            .max()
                            .orElseThrow())
                    .as("the write-ahead log")
                    .isStrictlyBetween(0.0, LARGEST_LOG);
        });
    }

    private void play(TeemProcess teem, Path data) throws Exception {
        long joins = Math.round(MINUTES * 60 / BETWEEN_JOINS.toSeconds());
        try (var bots = new BotPool(name -> teem.client(name, Role.PLAYER))) {
            long start = System.nanoTime();
            for (int joined = 1; joined <= joins; joined++) {
                bots.add("bot-" + joined % NAMES).get(1, TimeUnit.MINUTES);
                bots.trimTo(PLAYING);
                TimeUnit.NANOSECONDS.sleep(start + joined * BETWEEN_JOINS.toNanos() - System.nanoTime());
                assertThat(bots.connected()).as(teem::output).isEqualTo(Math.min(joined, PLAYING));
                samples.add(Footprint.of(teem.pid(), data));
            }
            Duration cpu = ProcessHandle.of(teem.pid())
                    .flatMap(process -> process.info().totalCpuDuration())
                    .orElseThrow();
            System.out.printf(
                    Locale.ROOT,
                    "Soak of %.1f minutes: %d joins, %d frames, %d kills, %d s of the server's CPU%n",
                    MINUTES,
                    joins,
                    bots.stats().frames(),
                    bots.stats().kills(),
                    cpu.toSeconds());
        }
    }

    private LongSummaryStatistics third(int index, ToLongFunction<Footprint> figure) {
        return samples.subList(index * samples.size() / 3, (index + 1) * samples.size() / 3).stream()
                .mapToLong(figure)
                .summaryStatistics();
    }

    private void print(String name, ToLongFunction<Footprint> figure, double unit) {
        var line = new StringBuilder(String.format(Locale.ROOT, "%-16s mean (least-most) by thirds:", name));
        for (int index = 0; index < 3; index++) {
            LongSummaryStatistics part = third(index, figure);
            line.append(String.format(
                    Locale.ROOT,
                    "  %.2f (%.2f-%.2f)",
                    part.getAverage() / unit,
                    part.getMin() / unit,
                    part.getMax() / unit));
        }
        System.out.println(line);
    }
}
