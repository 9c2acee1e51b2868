package dev.teem.server.cluster.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.server.cli.TeemProcess;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.storage.TestDatabase;
import dev.teem.server.storage.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.condition.OS;

/**
 * Three real {@code teem serve} processes on one real database, behind a {@link ClusterNetwork}. The test's thread
 * starts and stops nodes, and any thread may pick one. Every run's log is left in {@code target/cluster-logs}.
 */
final class ProcessCluster implements AutoCloseable {
    static final int NODES = 3;
    static final int HOLDINGS_PER_SYSTEM = 3;
    static final List<String> NAMED_SPACES = List.of("meadow", "glade", "marsh", "ridge");

    private static final String WORLD = """
            world: {name: Test, seed: 7, day_length: 0, players: {pet: hound}}
            blocks: {grass: {}}
            spaces:
              meadow: {terrain: {flat: {height: 64, ground: grass}}, public: true}
              glade: {terrain: {flat: {height: 64, ground: grass}}, public: true}
              marsh: {terrain: {flat: {height: 64, ground: grass}}, public: true}
              ridge: {terrain: {flat: {height: 64, ground: grass}}, public: true}
              burrow: {terrain: {flat: {height: 64, ground: grass}}, template: true}
              dungeon: {terrain: {flat: {height: 64, ground: grass}}, template: true, public: true}
            archetypes: {hound: {behavior: fetch}, boar: {behavior: still}}
            species: {mole: {homeworld: burrow}}
            universe:
              size: [400, 400]
              holdings_per_system: %d
              galaxies: {core: {at: [0, 0], size: [400, 400], tile: {size: [40, 40], system_size: 1, fill: 0.5}}}
            """.formatted(HOLDINGS_PER_SYSTEM);

    final TestDatabase database;
    final ClusterNetwork network;
    final NodeJvm jvm;

    private final Path folder;
    private final Path logs;
    private final Map<Integer, NodeProcess> nodes = new ConcurrentSkipListMap<>();
    private final List<TeemProcess> runs = new ArrayList<>();

    /** Prepares a cluster without nodes. */
    ProcessCluster(Path folder) throws IOException {
        assumeTrue(OS.LINUX.isCurrentOs(), "needs the many loopback addresses of Linux");
        this.folder = folder;
        jvm = new NodeJvm(folder);
        database = TestPostgres.shared().newDatabase();
        network = new ClusterNetwork(NODES, database);
        logs = Path.of("target/cluster-logs", ProcessHandle.current().pid() + "-" + database.name());
        Files.writeString(Files.createDirectories(folder.resolve("content")).resolve("world.yaml"), WORLD);
    }

    /** Starts a node in each slot that has no running process, all at once, and waits until all know each other. */
    void startMissingNodes() throws IOException {
        do {
            var starting = new HashMap<Integer, TeemProcess>();
            for (int slot = 0; slot < NODES; slot++) {
                if (!nodes.containsKey(slot) || !nodes.get(slot).process.isAlive()) {
                    starting.put(slot, launch(slot));
                }
            }
            starting.forEach((slot, process) -> nodes.put(slot, new NodeProcess(slot, process)));
            await("every node counts three nodes", () -> hasEndedNode() || allCountThreeNodes());
        } while (hasEndedNode());
    }

    private boolean hasEndedNode() {
        return !nodes().stream().allMatch(node -> node.process.isAlive());
    }

    private boolean allCountThreeNodes() {
        try {
            return nodes().stream().allMatch(node -> node.metric("teem_cluster_nodes") == NODES);
        } catch (CompletionException stopping) {
            return false;
        }
    }

    /** Returns how many nodes have been started. */
    int runs() {
        return runs.size();
    }

    private TeemProcess launch(int slot) throws IOException {
        Path hosts = Files.writeString(folder.resolve("hosts-" + slot), network.hostsFile(slot));
        var process = jvm.start(
                hosts,
                "serve",
                "--content=" + folder.resolve("content"),
                "--database=" + database.behind(network.toDatabase(slot)).url(),
                "--cluster-host=localhost",
                "--cluster-port=" + network.clusterPort(slot));
        runs.add(process);
        return process;
    }

    /** Returns the latest run in each slot, which may have ended. */
    List<NodeProcess> nodes() {
        return List.copyOf(nodes.values());
    }

    /** Returns a node as a load balancer would. At least one node is in service at any time. */
    NodeProcess anyInService(Random random) {
        return pick(nodes().stream().filter(NodeProcess::isInService).toList(), random);
    }

    /** Returns any running node, even a node that is frozen, cut off or fenced. */
    NodeProcess anyRunning(Random random) {
        return pick(nodes().stream().filter(node -> node.process.isAlive()).toList(), random);
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean isFenced(NodeProcess node) {
        return database.number("SELECT count(*) FROM teem.nodes WHERE fenced_at IS NULL AND id = " + node.id) == 0;
    }

    /** Returns the id of each owned space's node, by the space's name. */
    Map<String, Long> spaceOwners() {
        return ownersUnder(Unit.space("").storedName());
    }

    boolean owns(NodeProcess node, Unit unit) {
        return ownersUnder("").getOrDefault(unit.storedName(), 0L) == node.id;
    }

    /** Returns the owner of each unit whose stored name has a prefix, by the rest of that name. */
    private Map<String, Long> ownersUnder(String prefix) {
        var owners = new HashMap<String, Long>();
        try (var connection = database.connect();
                var statement = connection.createStatement();
                var rows = statement.executeQuery("SELECT unit, node FROM teem.owners")) {
            while (rows.next()) {
                String unit = new String(rows.getBytes(1), UTF_8);
                if (unit.startsWith(prefix)) {
                    owners.put(unit.substring(prefix.length()), rows.getLong(2));
                }
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return owners;
    }

    /** Sends SIGTERM to these nodes at once, and checks that each exits with 0. */
    void drain(Collection<NodeProcess> leaving) {
        leaving.forEach(node -> node.setInService(false));
        leaving.forEach(node -> node.process.signal("TERM"));
        leaving.forEach(node -> assertThat(node.process.exitCode())
                .as("the exit code of %s after its drain", node)
                .isZero());
    }

    /** Waits long enough for any recovery on a loaded machine. */
    static void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .atMost(TeemProcess.TIMEOUT)
                .until(condition);
    }

    /** Kills what is left, and fails if any run has logged a stack trace. */
    @Override
    public void close() throws IOException {
        runs.forEach(TeemProcess::kill);
        jvm.close();
        network.close();
        Files.createDirectories(logs);
        for (int run = 0; run < runs.size(); run++) {
            Files.writeString(logOf(run), runs.get(run).output());
        }
        assertThat(IntStream.range(0, runs.size())
                        .filter(run -> runs.get(run).output().contains("\tat "))
                        .mapToObj(this::logOf))
                .as("the logs with a stack trace")
                .isEmpty();
    }

    private Path logOf(int run) {
        return logs.resolve("run-%03d.log".formatted(run + 1));
    }
}
