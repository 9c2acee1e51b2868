package dev.teem.server.cluster.faults;

import static dev.teem.server.cluster.faults.ProcessCluster.pick;
import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Role;
import dev.teem.server.cluster.faults.Player.Disconnection;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.storage.TcpProxy;
import dev.teem.server.storage.TestPostgres;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Injects one fault at a time into a cluster under load, checks its outcome, and brings back three healthy nodes. */
final class FaultInjector {
    static final String FENCED_NODE_ANSWERED = "a fenced node has acknowledged a request";

    /** A node is evicted within 12 s of its last sign of life. */
    private static final long OUTAGE_MILLIS = 14_000;

    private static final long PAUSE_MILLIS = 3500;

    /** Pekko may vote out both ends of a broken link, and the second is then fenced within this time of the first. */
    private static final long SECOND_EVICTION_MILLIS = 4000;

    private static final String LATE_ITEM = "item-of-a-late-commit";

    private interface Step {
        void run() throws InterruptedException;
    }

    private final ProcessCluster cluster;
    private final Workload workload;
    private final Random random;

    /** The nodes that the current fault has ended, and the spaces that they had without being able to pass them on. */
    private final Set<NodeProcess> gone = new HashSet<>();

    private final Set<String> lostSpaces = new HashSet<>();

    private final List<String> excesses = new ArrayList<>();
    private int plannedRuns = ProcessCluster.NODES;

    FaultInjector(ProcessCluster cluster, Workload workload, long seed) {
        this.cluster = cluster;
        this.workload = workload;
        random = new Random(seed);
    }

    /** Strikes the owner of a player's space, or now and then any node, since a new node owns little. */
    Duration inject(Fault fault) throws IOException, InterruptedException {
        cluster.startMissingNodes();
        Long owner = cluster.spaceOwners().get(pick(workload.players(), random).space());
        NodeProcess victim = cluster.nodes().stream()
                .filter(node -> owner != null && node.id == owner && random.nextInt(4) > 0)
                .findAny()
                .orElse(pick(cluster.nodes(), random));
        return inject(fault, victim);
    }

    /** Returns the longest time for which a space was away, without the time for which the database was. */
    Duration inject(Fault fault, NodeProcess victim) throws IOException, InterruptedException {
        gone.clear();
        lostSpaces.clear();
        List<NodeProcess> before = cluster.nodes();
        System.out.printf("%tT %s, %s: ", System.currentTimeMillis(), fault, victim);
        workload.takeLongestAbsence();

        Duration outage = Duration.ZERO;
        try {
            outage = strike(fault, victim);
        } catch (CompletionException | ConditionTimeoutException e) {
            noteExcess("%s of %s was cut short by %s".formatted(fault, victim, e));
            cluster.network.heal();
            victim.process.signal("CONT");
            before.forEach(node -> node.setInService(true));
        }
        cluster.startMissingNodes();
        workload.awaitEverybody();

        List<Disconnection> disconnections = workload.takeDisconnections();
        List<?> notSpared = Stream.concat(
                        before.stream()
                                .filter(node ->
                                        !gone.contains(node) && (!node.process.isAlive() || cluster.isFenced(node))),
                        disconnections.stream().filter(ended -> !isExpected(ended)))
                .toList();
        if (!notSpared.isEmpty()) {
            noteExcess("%s of %s, with the spaces %s, also hit %s".formatted(fault, victim, lostSpaces, notSpared));
        }
        plannedRuns += gone.size();
        Duration away = workload.takeLongestAbsence().minus(outage);
        System.out.printf(
                "spaces away for %d ms; %d nodes gone; %d of %d players stayed connected%n",
                away.toMillis(),
                gone.size(),
                workload.players().size()
                        - disconnections.stream()
                                .map(Disconnection::player)
                                .distinct()
                                .count(),
                workload.players().size());
        return away;
    }

    private void noteExcess(String excess) {
        excesses.add(excess);
        System.out.print(excess + "; ");
    }

    /**
     * Checks that no fault has hit more nodes or players than it had to. A machine that stalls for seconds makes that
     * happen too, so it does not end a run before its audit.
     */
    void checkThatTheOthersWereSpared() {
        assertThat(excesses).isEmpty();
        assertThat(cluster.runs()).as("the nodes that were started").isEqualTo(plannedRuns);
    }

    /** A client itself reports a timeout if its node is frozen for long. */
    private boolean isExpected(Disconnection ended) {
        Failure.Code code = ended.cause().code();
        return gone.contains(ended.front())
                ? code == Failure.Code.CODE_UNAVAILABLE || code == Failure.Code.CODE_TIMEOUT
                : code == Failure.Code.CODE_UNAVAILABLE && !Collections.disjoint(ended.spaces(), lostSpaces);
    }

    /** Returns how long the database was away. */
    private Duration strike(Fault fault, NodeProcess victim) throws InterruptedException {
        ClusterNetwork network = cluster.network;
        switch (fault) {
            case KILL -> {
                kill(victim);
                awaitTakeover(List.of(victim));
            }
            case KILL_AND_RESTART -> kill(victim);
            case FREEZE -> evict(List.of(victim), () -> victim.process.signal("STOP"));
            case PAUSE -> {
                victim.process.signal("STOP");
                Thread.sleep(PAUSE_MILLIS);
                victim.process.signal("CONT");
            }
            case CUT_FROM_NODES -> evict(List.of(victim), () -> cut(network.around(victim.slot)));
            case CUT_ONE_LINK -> {
                NodeProcess other = cluster.nodes().get((victim.slot + 1) % ProcessCluster.NODES);
                evict(List.of(victim, other), () -> cut(network.between(victim.slot, other.slot)));
            }
            case CUT_FROM_DATABASE -> evict(List.of(victim), () -> cut(Stream.of(network.toDatabase(victim.slot))));
            case ISOLATE -> isolate(victim);
            case DRAIN -> {
                gone.add(victim);
                cluster.drain(List.of(victim));
            }
            case RESTART_DATABASE -> {
                return withoutDatabase(0, () -> {});
            }
            case DATABASE_OUTAGE -> {
                return withoutDatabase(OUTAGE_MILLIS, () -> {});
            }
            case KILL_WITHOUT_DATABASE -> {
                noteSpacesOf(List.of(victim));
                Duration outage = withoutDatabase(random.nextInt(4000), () -> end(victim));
                noteSpacesOf(List.of(victim));
                return outage;
            }
        }
        return Duration.ZERO;
    }

    /** Nothing else writes the player's record, so the audit finds the late commit if the database accepts it. */
    private void isolate(NodeProcess victim) throws InterruptedException {
        String name = "paid-late-by-" + victim.id;
        long player = workload.create(name).getPlayer();
        TcpProxy toDatabase = cluster.network.toDatabase(victim.slot);
        try (TeemClient host = victim.client("late-payer", Role.HOST).build()) {
            done(host.connect());
            ProcessCluster.await(victim + " has the player", () -> {
                done(host.batch().changeInventory(player, Map.of()).sendOrFail());
                return cluster.owns(victim, Unit.player(name, false));
            });
            toDatabase.onRequest(LATE_ITEM, TcpProxy.Fault.DELAY_REQUEST);
            var payments = new ArrayList<CompletableFuture<?>>();
            Runnable fault = () -> {
                payments.add(host.batch()
                        .changeInventory(player, Map.of(LATE_ITEM, 1))
                        .sendOrFail());
                ProcessCluster.await("the commit is on its way", toDatabase::isDelayingRequest);
                toDatabase.freeze();
                cluster.network.around(victim.slot).forEach(TcpProxy::freeze);
            };
            evict(List.of(victim), fault, () -> workload.payOnce(player));
            payments.forEach(FaultInjector::checkUnanswered);
        }
    }

    private void kill(NodeProcess victim) {
        noteSpacesOf(List.of(victim));
        end(victim);
        noteSpacesOf(List.of(victim));
    }

    private void end(NodeProcess victim) {
        victim.setInService(false);
        gone.add(victim);
        victim.process.kill();
    }

    private void cut(Stream<TcpProxy> proxies) {
        proxies.forEach(random.nextBoolean() ? TcpProxy::cut : TcpProxy::freeze);
    }

    private Duration withoutDatabase(long millis, Runnable meanwhile) throws InterruptedException {
        TestPostgres postgres = TestPostgres.shared();
        long stoppedNanos = System.nanoTime();
        postgres.stop();
        try {
            meanwhile.run();
            Thread.sleep(millis);
        } finally {
            postgres.start();
        }
        return Duration.ofNanos(System.nanoTime() - stoppedNanos);
    }

    private void evict(List<NodeProcess> suspects, Runnable fault) throws InterruptedException {
        evict(suspects, fault, () -> {});
    }

    /** Makes a fault for which at least one of the suspects must be fenced, and ends it once the others have taken over. */
    private void evict(List<NodeProcess> suspects, Runnable fault, Step afterTakeover) throws InterruptedException {
        List<TeemClient> hosts = suspects.stream()
                .map(node -> node.client("witness", Role.HOST).build())
                .toList();
        try {
            hosts.forEach(host -> done(host.connect()));
            noteSpacesOf(suspects);
            suspects.forEach(node -> node.setInService(false));
            fault.run();
            awaitTakeover(suspects);
            afterTakeover.run();

            List<CompletableFuture<?>> requests = suspects.stream()
                    .filter(gone::contains)
                    .flatMap(node -> askFencedNode(hosts.get(suspects.indexOf(node))))
                    .toList();
            cluster.network.heal();
            for (NodeProcess node : suspects) {
                if (gone.contains(node)) {
                    node.process.signal("CONT");
                    assertThat(node.process.exitCode())
                            .as("the exit code of the fenced %s", node)
                            .isEqualTo(1);
                } else {
                    node.setInService(true);
                }
            }
            requests.forEach(FaultInjector::checkUnanswered);
        } finally {
            hosts.forEach(TeemClient::close);
        }
    }

    private static void checkUnanswered(CompletableFuture<?> request) {
        boolean answered = done(request.handle((answer, failure) -> failure == null));
        assertThat(answered).as(FENCED_NODE_ANSWERED).isFalse();
    }

    /** Pays every player and reads every inventory. The final audit would also find such a payment. */
    private Stream<CompletableFuture<?>> askFencedNode(TeemClient host) {
        return Stream.<Map<String, Integer>>of(Map.of(), Map.of("paid-by-a-fenced-node", 1))
                .flatMap(items -> workload.players().stream()
                        .map(player ->
                                host.batch().changeInventory(player.id(), items).sendOrFail()));
    }

    private void awaitTakeover(List<NodeProcess> suspects) throws InterruptedException {
        ProcessCluster.await("one of " + suspects + " is fenced", () -> {
            noteSpacesOf(suspects);
            return suspects.stream().anyMatch(cluster::isFenced);
        });
        var keepWatching = LoadThread.forUpTo(Duration.ofMillis(SECOND_EVICTION_MILLIS));
        while (!suspects.stream().allMatch(cluster::isFenced) && keepWatching.getAsBoolean()) {
            noteSpacesOf(suspects);
            Thread.sleep(100);
        }
        suspects.stream().filter(cluster::isFenced).forEach(gone::add);
        workload.awaitSpaces();
    }

    private void noteSpacesOf(List<NodeProcess> suspects) {
        cluster.spaceOwners().forEach((space, owner) -> {
            if (suspects.stream().anyMatch(node -> node.id == owner)) {
                lostSpaces.add(space);
            }
        });
    }
}
