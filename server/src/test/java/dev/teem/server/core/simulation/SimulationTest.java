package dev.teem.server.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code -Dteem.seed=N} repeats one seed; {@code -Dteem.seeds} and {@code -Dteem.firstSeed} size the long run. */
class SimulationTest {
    private static final int SHORT_SEEDS = 16;
    private static final int SHORT_TICKS = 4000;
    private static final int LONG_TICKS = 10_000;

    private static Simulation run(long seed, int ticks, SortedMap<String, Long> paths) {
        var simulation = new Simulation(seed, paths);
        try {
            simulation.run(ticks);
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Repeat it with -Dteem.seed=" + seed + " -Dteem.ticks=" + ticks + ". On tick "
                            + simulation.scene().now() + ": " + failure,
                    failure);
        }
        return simulation;
    }

    private static SortedMap<String, Long> runAll(LongStream seeds, int ticks) {
        Long only = Long.getLong("teem.seed");
        var paths = new TreeMap<String, Long>();
        var failures = new ArrayList<AssertionError>();
        for (long seed : only == null ? seeds.toArray() : new long[] {only}) {
            try {
                paths.merge(
                        "ticks",
                        run(seed, Integer.getInteger("teem.ticks", ticks), paths)
                                .ticks(),
                        Long::sum);
            } catch (AssertionError failure) {
                failure.printStackTrace(System.out);
                failures.add(failure);
            }
        }
        paths.forEach((path, times) -> System.out.printf("%,14d  %s%n", times, path));
        assertThat(failures).extracting(AssertionError::getMessage).isEmpty();
        return paths;
    }

    /** The first failure of the short run that has these words, or else all the others. For {@link PlantedBugsTest}. */
    static String firstFailure(String words) {
        var checks = new ArrayList<Runnable>(List.of(new SimulationTest()::theSameContentAndInputsGiveTheSameWorld));
        LongStream.range(0, SHORT_SEEDS).forEach(seed -> checks.add(() -> run(seed, SHORT_TICKS, new TreeMap<>())));
        var failures = new ArrayList<String>();
        for (var check : checks) {
            try {
                check.run();
            } catch (AssertionError failure) {
                if (failure.getMessage().contains(words)) {
                    return failure.getMessage();
                }
                failures.add(failure.getMessage());
            }
        }
        return failures.toString();
    }

    @Test
    void everyPromiseHoldsUnderFaultsAndTheWorldRecovers() {
        var paths = runAll(LongStream.range(0, SHORT_SEEDS), SHORT_TICKS);

        if (Long.getLong("teem.seed") == null) {
            assertThat(paths).as("every counted path is reached").doesNotContainValue(0L);
        }
    }

    @Test
    @Tag("long")
    void everyPromiseHoldsOverAThousandSeeds() {
        long first = Long.getLong("teem.firstSeed", 0);

        assertThat(runAll(LongStream.range(first, first + Long.getLong("teem.seeds", 1000)), LONG_TICKS))
                .containsKey("ticks");
    }

    @Test
    void theSameContentAndInputsGiveTheSameWorld() {
        long first = run(5, 2000, new TreeMap<>()).scene().promises().digest();

        assertThat(run(5, 2000, new TreeMap<>()).scene().promises().digest())
                .as("promise 6")
                .isEqualTo(first);
        assertThat(run(6, 2000, new TreeMap<>()).scene().promises().digest()).isNotEqualTo(first);
    }
}
