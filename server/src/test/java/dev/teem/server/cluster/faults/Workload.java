package dev.teem.server.cluster.faults;

import static dev.teem.server.cluster.faults.ProcessCluster.NAMED_SPACES;
import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import dev.teem.server.cluster.faults.Player.Disconnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** The players and hosts that use a cluster while it fails, and the final comparison of their books with the world. */
final class Workload implements AutoCloseable {
    private static final int PAYERS = 4;
    private static final int OFFLINE_PLAYERS = 6;
    private static final int HOMEBODIES = 3;

    private final ProcessCluster cluster;
    private final Random random;
    private final Map<String, Welcome> welcomes = new ConcurrentHashMap<>();
    private final Queue<Disconnection> disconnections = new ConcurrentLinkedQueue<>();
    private final List<Player> players = new ArrayList<>();
    private final List<Payer> payers = new ArrayList<>();
    private final List<SpaceProbe> probes = new ArrayList<>();
    private final List<LoadThread> threads = new ArrayList<>();
    private final EventListener listener;

    /** Creates the players. There is a resident in each named space and in a few homeworlds, besides the travelers. */
    Workload(ProcessCluster cluster, long seed, int travelers) throws InterruptedException {
        this.cluster = cluster;
        random = new Random(seed);
        var residences = new HashMap<String, String>();
        NAMED_SPACES.forEach(space -> residences.put("resident-of-" + space, space));
        List<String> homebodies = names("homebody", HOMEBODIES);
        List<String> travelerNames = names("traveler", travelers);
        createAll(Stream.of(residences.keySet(), homebodies, travelerNames, names("offline", OFFLINE_PLAYERS))
                .flatMap(Collection::stream)
                .toList());
        homebodies.forEach(
                name -> residences.put(name, welcomes.get(name).getHomeworld().getSpace()));
        residences.forEach((name, space) -> {
            players.add(new Player(cluster, name, seed, welcomes.get(name), space, disconnections));
            probes.add(new SpaceProbe(cluster, space, seed));
        });
        travelerNames.forEach(
                name -> players.add(new Player(cluster, name, seed, welcomes.get(name), null, disconnections)));
        List<Long> payees = welcomes.values().stream().map(Welcome::getPlayer).toList();
        for (int i = 0; i < PAYERS; i++) {
            payers.add(new Payer(cluster, "payer-" + i, seed, payees));
        }
        listener = new EventListener(cluster, seed, players.size());
        Stream.of(players, payers, probes).forEach(threads::addAll);
        threads.addAll(List.of(listener, new Newcomers(cluster, "newcomer", seed, welcomes)));
    }

    private static List<String> names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + "-" + i).toList();
    }

    /** Creates an offline player, of whom the paying hosts do not know. */
    Welcome create(String name) throws InterruptedException {
        createAll(List.of(name));
        return welcomes.get(name);
    }

    /** Has these players join at once, and leave. Those who are told to try again do so. */
    private void createAll(List<String> names) throws InterruptedException {
        List<TeemClient> clients = names.stream()
                .map(name ->
                        cluster.anyInService(random).client(name, Role.PLAYER).build())
                .toList();
        var joins = clients.stream().map(TeemClient::connect).toList();
        var refused = new ArrayList<String>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            LoadThread.outcome(joins.get(i), () -> true)
                    .ifPresentOrElse(welcome -> welcomes.putIfAbsent(name, welcome), () -> refused.add(name));
            clients.get(i).close();
        }
        if (!refused.isEmpty()) {
            Thread.sleep(500);
            createAll(refused);
        }
    }

    /** Has a new host pay a player once. The audit expects that payment. */
    void payOnce(long player) throws InterruptedException {
        var payer = new Payer(cluster, "payer-" + payers.size(), random.nextLong(), List.of(player));
        payers.add(payer);
        try {
            payer.payOnce(player);
        } finally {
            payer.close();
        }
    }

    void start() {
        threads.forEach(LoadThread::start);
        awaitEverybody();
        takeLongestAbsence();
    }

    List<Player> players() {
        return players;
    }

    /** Waits until every probed space has saved a value that was sent after this call. */
    void awaitSpaces() {
        long nowNanos = System.nanoTime();
        awaitAll("the spaces answer", probes, probe -> probe.wasServedSince(nowNanos));
    }

    /** Waits until every player and host has been served after this call, and no player is connected twice. */
    void awaitEverybody() {
        long nowNanos = System.nanoTime();
        awaitAll("everybody is served", threads, thread -> thread.wasServedSince(nowNanos));
        awaitAll("no player is connected twice", players, player -> player.openConnections() <= 1);
    }

    private <T extends LoadThread> void awaitAll(String what, List<T> all, Predicate<T> condition) {
        var waiting = new ArrayList<>(all);
        try {
            ProcessCluster.await(what, () -> {
                threads.forEach(LoadThread::check);
                waiting.removeIf(condition);
                return waiting.isEmpty();
            });
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(
                    "Gave up waiting until " + what + ", for "
                            + waiting.stream().map(thread -> thread.name).toList(),
                    e);
        }
    }

    /** Returns the longest time for which a space has not answered since the last call. */
    Duration takeLongestAbsence() {
        return probes.stream()
                .map(SpaceProbe::takeLongestGap)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    List<Disconnection> takeDisconnections() {
        return Stream.generate(disconnections::poll)
                .takeWhile(next -> next != null)
                .toList();
    }

    /** Stops the load and then the cluster, and compares what was acknowledged with what is online and saved. */
    void finishAndAudit() throws InterruptedException {
        listener.close();
        threads.forEach(LoadThread::stop);
        awaitAll("the load has stopped", threads, LoadThread::hasStopped);
        checkThatEachPlayerIsInOneSpace();
        assertThat(takeDisconnections()).isEmpty();
        // The starting pet comes with a player's first landing. If a fault has undone that, the next join makes up for
        // it.
        List<String> notLanded = new SavedRecords(cluster.database).subjectsWithoutSpace();
        createAll(notLanded);
        cluster.drain(cluster.nodes());

        var saved = new SavedRecords(cluster.database);
        welcomes.forEach((name, welcome) -> assertThat(saved.inventoryOf(welcome.getPlayer()))
                .as("%s: the saved inventory of %s", Payer.WRONG_BALANCE, name)
                .isEqualTo(paidTo(welcome.getPlayer())));
        saved.checkPlayersAndHomeworlds(welcomes);
        assertThat(saved.creatures())
                .as("the saved creatures and their spaces")
                .containsExactlyInAnyOrderElementsOf(payers.stream()
                        .flatMap(payer -> payer.creatures.entrySet().stream())
                        .toList());
        System.out.printf(
                "Acknowledged: %d batches (%d retries, %d replayed), %d travels, %d first joins (%d landed later)%n",
                payers.stream().mapToInt(payer -> payer.batches).sum(),
                payers.stream().mapToInt(payer -> payer.retries).sum(),
                payers.stream().mapToInt(payer -> payer.replays).sum(),
                players.stream().mapToInt(Player::travels).sum(),
                welcomes.size(),
                notLanded.size());
    }

    private void checkThatEachPlayerIsInOneSpace() {
        var found = new ArrayList<Map.Entry<Long, String>>();
        try (TeemClient host =
                cluster.anyInService(random).client("auditor", Role.HOST).build()) {
            done(host.connect());
            for (String space : Stream.concat(
                            NAMED_SPACES.stream(), players.stream().map(Player::homeworld))
                    .toList()) {
                done(host.batch()
                                .nearby(space, new Point(0, 64, 0), 128, Appear.Kind.KIND_PLAYER)
                                .sendForResult())
                        .getIdsList()
                        .forEach(id -> found.add(Map.entry(id, space)));
            }
        }
        assertThat(found)
                .as("the avatars and their spaces")
                .containsExactlyInAnyOrderElementsOf(players.stream()
                        .map(player -> Map.entry(player.id(), player.space()))
                        .toList());
    }

    private Map<String, Integer> paidTo(long player) {
        var items = new HashMap<String, Integer>();
        payers.stream()
                .filter(payer -> payer.balances.containsKey(player))
                .forEach(payer -> items.put(payer.name, payer.balances.get(player)));
        return items;
    }

    @Override
    public void close() throws InterruptedException {
        for (LoadThread thread : threads) {
            thread.close();
        }
    }
}
