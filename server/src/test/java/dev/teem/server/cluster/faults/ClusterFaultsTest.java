package dev.teem.server.cluster.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three real nodes serve traveling players and paying hosts through faults. For the long run, {@code -Dteem.faults} sets
 * their number, {@code -Dteem.faultKinds=FREEZE,DRAIN} their kinds, and {@code -Dteem.faultMinutes} a time after which
 * the run goes on to its audit.
 */
@Tag("cluster")
class ClusterFaultsTest {
    private static final long SEED = Long.getLong("teem.seed", 1);
    private static final int TRAVELERS = 6;

    @TempDir
    Path folder;

    private interface Script {
        void run(ProcessCluster cluster, FaultInjector injector) throws Exception;
    }

    private void underLoad(int travelers, Script script) throws Exception {
        try (var cluster = new ProcessCluster(folder)) {
            cluster.startMissingNodes();
            try (var workload = new Workload(cluster, SEED, travelers)) {
                workload.start();
                var injector = new FaultInjector(cluster, workload, SEED);
                script.run(cluster, injector);
                workload.finishAndAudit();
                injector.checkThatTheOthersWereSpared();
            }
        }
    }

    @Test
    void aFewFaultsLoseNothingAndDoubleNothing() throws Exception {
        underLoad(TRAVELERS, (cluster, injector) -> {
            for (Fault fault : List.of(Fault.DRAIN, Fault.RESTART_DATABASE, Fault.KILL_AND_RESTART)) {
                injector.inject(fault);
            }
        });
    }

    @Test
    @Tag("long")
    void manyFaultsLoseNothingAndSpacesAreBackWithin20Seconds() throws Exception {
        var longest = new EnumMap<Fault, Duration>(Fault.class);
        underLoad(TRAVELERS, (cluster, injector) -> {
            var hasTime = LoadThread.forUpTo(Duration.ofMinutes(Integer.getInteger("teem.faultMinutes", 24 * 60)));
            cluster.jvm.archiveClasses();
            for (Fault fault : shuffledRounds(Integer.getInteger("teem.faults", 108))) {
                if (hasTime.getAsBoolean()) {
                    longest.merge(fault, injector.inject(fault), (a, b) -> Collections.max(List.of(a, b)));
                }
            }
        });
        System.out.println("The longest absence of a space: " + longest);
        assertThat(longest.values()).allMatch(away -> away.compareTo(Duration.ofSeconds(20)) <= 0);
    }

    /** Every kind of fault comes once in each round. */
    private static List<Fault> shuffledRounds(int count) {
        String chosen = System.getProperty("teem.faultKinds");
        var kinds = new ArrayList<>(
                chosen == null
                        ? List.of(Fault.values())
                        : Arrays.stream(chosen.split(",")).map(Fault::valueOf).toList());
        var random = new Random(SEED);
        var faults = new ArrayList<Fault>();
        while (faults.size() < count) {
            Collections.shuffle(kinds, random);
            faults.addAll(kinds);
        }
        return faults.subList(0, count);
    }

    /** The isolated node's late commit then overwrites a payment that another node has acknowledged. */
    @Test
    @Tag("long")
    void withoutTheFenceTheSameChecksFail() {
        assertThatThrownBy(() -> underLoad(TRAVELERS, (cluster, injector) -> {
                    cluster.database.execute("""
                            DO $$ BEGIN
                              EXECUTE replace(pg_get_functiondef('teem.save'::regproc), ' AND fenced_at IS NULL', '');
                            END $$""");
                    injector.inject(Fault.ISOLATE);
                }))
                .satisfies(failure -> System.out.println("Without the fence: " + failure.getMessage()))
                .isInstanceOf(AssertionError.class)
                .message()
                .containsAnyOf(Payer.WRONG_BALANCE, Payer.WRONG_VERSION, FaultInjector.FENCED_NODE_ANSWERED);
    }

    @Test
    @Tag("long")
    void noSpaceIsAwayForMoreThan2SecondsWhileAllNodesRestartInTurn() throws Exception {
        var absences = new ArrayList<Duration>();
        underLoad(50, (cluster, injector) -> {
            for (int restart = 0; restart < 2 * ProcessCluster.NODES; restart++) {
                absences.add(injector.inject(Fault.DRAIN, cluster.nodes().get(restart % ProcessCluster.NODES)));
            }
        });
        assertThat(absences).allMatch(away -> away.compareTo(Duration.ofSeconds(2)) <= 0);
    }
}
