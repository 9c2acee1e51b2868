package dev.teem.server.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.cli.TeemProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays the heaviest use that the protocol allows, one kind after another, against the real process with a heap of 256
 * MiB. The server may refuse what is over a limit. It must stay up and keep serving the {@link Bystanders}. It is then
 * killed and started with the same heap, and everything that it acknowledged must be there.
 *
 * <p>{@code -Dteem.loads=signals,pets} plays only those loads, and {@code -Dteem.loadSeconds} limits the time of each.
 */
@Tag("long")
class WorstUseTest {
    private static final List<String> JVM_OPTIONS = TeemProcess.shippedJvmOptions("-Xmx256m");

    private interface Play {
        void on(LoadRun run) throws Exception;
    }

    private record Load(String name, Play play) {}

    /**
     * The server restarts after each stage, on the same data folder. A stage has one load that fills the memory for
     * entities, since a second would only be refused. The loads after that one add their own weight to the full memory.
     */
    private static final List<List<Load>> STAGES = List.of(
            List.of(
                    new Load("signals", PlayerLoads::signals),
                    new Load("subscriptions", PlayerLoads::subscriptions),
                    new Load("travel", PlayerLoads::travel),
                    new Load("building", PlayerLoads::building),
                    new Load("never-reading", PlayerLoads::neverReading),
                    new Load("largest-batches", HostLoads::largestBatches),
                    new Load("largest-replies", HostLoads::largestReplies),
                    new Load("hunters", HostLoads::hunters),
                    new Load("claims", HostLoads::claims),
                    new Load("payments", StorageLoads::payments),
                    new Load("pets", StorageLoads::pets),
                    new Load("carriers", StorageLoads::carriers),
                    new Load("spaces", StorageLoads::spaces)),
            List.of(new Load("inventories", StorageLoads::inventories), new Load("rejoining", PlayerLoads::rejoining)),
            List.of(
                    new Load("many-attributes", StorageLoads::manyAttributes),
                    new Load("small-fills", TerrainLoads::smallFills),
                    new Load("watches", HostLoads::watches)),
            List.of(
                    new Load("large-attributes", StorageLoads::largeAttributes),
                    new Load("flight", PlayerLoads::flight),
                    new Load("wide-fills", TerrainLoads::wideFills)),
            List.of(
                    new Load("creatures", StorageLoads::creatures),
                    new Load("columns", TerrainLoads::columns),
                    new Load("crowd", PlayerLoads::crowd)),
            List.of(new Load("reunion", StorageLoads::reunion)));

    @TempDir
    Path folder;

    @Test
    @Timeout(1200)
    void theServerOutlastsTheHeaviestLegalUseAndOpensWholeInTheSameHeap() throws Exception {
        try (var yaml = WorstUseTest.class.getResource("worst-use.yaml").openStream()) {
            Files.copy(yaml, Files.createDirectory(folder.resolve("content")).resolve("world.yaml"));
        }
        for (List<Load> stage : chosenStages()) {
            var checks = new LinkedHashMap<String, List<Consumer<LoadRun>>>();
            serve(teem -> {
                try (var bystanders = new Bystanders(teem, stage.get(0).name())) {
                    for (Load load : stage) {
                        checks.put(load.name(), play(load, teem, bystanders));
                    }
                    checks.put("bystanders", List.of(bystanders.finish()));
                }
                teem.kill();
            });
            serve(teem -> {
                checks.forEach((name, ofLoad) -> check(name, ofLoad, teem));
                assertThat(teem.terminate()).as("the exit code").isZero();
            });
        }
    }

    private static List<List<Load>> chosenStages() {
        String chosen = System.getProperty("teem.loads");
        if (chosen == null) {
            return STAGES;
        }
        List<String> names = List.of(chosen.split(","));
        assertThat(STAGES.stream().flatMap(List::stream)).extracting(Load::name).containsAll(names);
        return STAGES.stream()
                .map(stage -> stage.stream()
                        .filter(load -> names.contains(load.name()))
                        .toList())
                .filter(stage -> !stage.isEmpty())
                .toList();
    }

    /** Gives the checks of what must hold after the restart. */
    private static List<Consumer<LoadRun>> play(Load load, TeemProcess teem, Bystanders bystanders) {
        try (var run = new LoadRun(load.name(), teem)) {
            load.play().on(run);
            Duration longestWait = bystanders.awaitRound();
            System.out.printf("%s%n    The bystanders waited up to %d ms.%n", run.summary(), longestWait.toMillis());
            run.checkReplies();
            return run.checksAfterRestart();
        } catch (Exception | AssertionError failure) {
            throw new AssertionError("Under the load " + load.name() + ": " + failure, failure);
        }
    }

    private static void check(String name, List<Consumer<LoadRun>> checks, TeemProcess teem) {
        try (var run = new LoadRun(name, teem)) {
            checks.forEach(check -> check.accept(run));
        } catch (Exception | AssertionError failure) {
            throw new AssertionError("After the restart, for " + name + ": " + failure, failure);
        }
    }

    private interface Session {
        void with(TeemProcess teem) throws Exception;
    }

    /** A failure shows the end of the server's log, since a client only sees that its connection has closed. */
    private void serve(Session session) {
        String content = "--content=" + folder.resolve("content");
        try (var teem = TeemProcess.serve(JVM_OPTIONS, folder.resolve("data"), content)) {
            try {
                session.with(teem);
                assertThat(teem.output().lines().filter(line -> line.contains("ERROR") || line.contains("OutOf")))
                        .isEmpty();
            } catch (Exception | AssertionError failure) {
                String log = teem.output();
                throw new AssertionError(
                        failure.getMessage() + "\nThe log ends:\n" + log.substring(Math.max(0, log.length() - 1500)),
                        failure);
            }
        }
    }
}
