package dev.teem.server.endurance;

import dev.teem.client.Batch;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One load's use of a server: its connections, its time limit and the count of its replies. Closing it hangs up on
 * whatever has not been answered yet. One thread drives it.
 */
final class LoadRun implements AutoCloseable {
    private static final int MAX_JOIN_TRIES = 10;

    static final Point ORIGIN = new Point(0.5, 64, 0.5);

    private static final Duration TIME_LIMIT = Duration.ofSeconds(Long.getLong("teem.loadSeconds", 6));
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Eight messages in each round of 50 ms come to 160 a second, and a player may send 200. */
    private static final int MESSAGES_PER_ROUND = 8;

    private static final long ROUND_MILLIS = 50;

    private final String name;
    private final TeemProcess teem;
    private final long began = System.nanoTime();
    private final ReplyCounts replies = new ReplyCounts();
    private final List<AutoCloseable> connections = new CopyOnWriteArrayList<>();
    private final List<Consumer<LoadRun>> checksAfterRestart = new ArrayList<>();
    private @Nullable TeemClient host;

    LoadRun(String name, TeemProcess teem) {
        this.name = name;
        this.teem = teem;
    }

    static <T> T await(CompletableFuture<T> future) {
        return future.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    static long idOf(TeemClient player) {
        return player.scope().welcome().getPlayer();
    }

    /** A client that reads all that it is sent and keeps none of it. It has not connected yet. */
    TeemClient client(String subject, Role role) {
        TeemClient client = teem.client(subject, role)
                .keepSurroundings(false)
                .timeout(PATIENCE)
                .build();
        connections.add(client);
        return client;
    }

    /** Connects that many at once, under the names {@code prefix-0} and up. */
    List<TeemClient> connect(String prefix, Role role, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> connectWhenAllowed(prefix + "-" + i, role, MAX_JOIN_TRIES))
                .toList()
                .stream()
                .map(LoadRun::await)
                .toList();
    }

    /** A player who has just flooded the hosts with events is refused for a while, and tries again as a client should. */
    private CompletableFuture<TeemClient> connectWhenAllowed(String name, Role role, int triesLeft) {
        var client = client(name, role);
        return client.connect()
                .thenApply(welcome -> client)
                .exceptionallyComposeAsync(
                        failure -> triesLeft > 1
                                        && failure.getCause() instanceof TeemException refusal
                                        && refusal.code() == Failure.Code.CODE_LIMIT
                                ? connectWhenAllowed(name, role, triesLeft - 1)
                                : CompletableFuture.failedFuture(failure),
                        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
    }

    List<TeemClient> players(String prefix, int count) {
        return connect(prefix, Role.PLAYER, count);
    }

    TeemClient host() {
        if (host == null) {
            host = connect("host", Role.HOST, 1).get(0);
        }
        return host;
    }

    /** Welcomed sockets that read nothing more, under the names {@code prefix-0} and up. */
    List<Peer> deafPeers(String prefix, Role role, int count) throws IOException {
        var peers = new ArrayList<Peer>();
        for (int i = 0; i < count; i++) {
            var peer = new Peer(teem.port());
            connections.add(peer);
            peers.add(peer);
            peer.sendHello(prefix + "-" + i, role);
        }
        for (Peer peer : peers) {
            peer.readUpTo(ServerMessage::hasWelcome);
        }
        return peers;
    }

    /** An observer that keeps a copy of the region around a point. The space stays loaded until it is closed. */
    TeemClient watch(String space, Point at) {
        TeemClient watcher =
                teem.client("watcher", Role.OBSERVER).timeout(PATIENCE).build();
        connections.add(watcher);
        await(watcher.connect());
        var box = Box.newBuilder().setMin(at.cell()).setMax(at.cell());
        await(watcher.subscribe(
                Subscribe.newBuilder().setSpace(space).setWatch(box).build()));
        return watcher;
    }

    /** A batch of that many commands, which {@code add} makes from their index. */
    Batch batchOf(int commands, ObjIntConsumer<Batch> add) {
        Batch batch = host().batch();
        for (int i = 0; i < commands; i++) {
            add.accept(batch, i);
        }
        return batch;
    }

    /** Counts the results. A batch that is refused whole has none. */
    CompletableFuture<List<Result>> send(Batch batch) {
        return batch.send().handle(replies::countResults);
    }

    /** Counts the reply, and tells whether the request was accepted. */
    CompletableFuture<Boolean> count(CompletableFuture<?> request) {
        return request.handle((reply, failure) -> replies.countReply(failure));
    }

    /** Sends a batch of spawns, and gives the ids of those that were accepted. */
    List<Long> spawn(int count, IntFunction<Spawn.Builder> spawn) {
        return idsIn(await(
                send(batchOf(count, (batch, i) -> batch.spawn(spawn.apply(i).build())))));
    }

    /** A cell of its own for each number, in rows of 500. */
    static Point inRows(int number) {
        int row = number / 500;
        return ORIGIN.plus(number % 500, 0, row);
    }

    static Spawn.Builder spawnOf(String space, String archetype, Point at) {
        return Spawn.newBuilder().setSpace(space).setArchetype(archetype).setAt(at.toPosition());
    }

    static List<Long> idsIn(List<Result> results) {
        return results.stream().map(Result::getId).filter(id -> id != 0).toList();
    }

    static boolean succeeded(List<Result> results) {
        return !results.isEmpty() && results.stream().noneMatch(Result::hasFailure);
    }

    /**
     * Makes up to {@code count} requests, with up to {@code window} of them unanswered, until the time limit. Gives the
     * answers that came in time, in the order of the requests. The first answer is always awaited.
     */
    <T> List<T> pipeline(int count, int window, IntFunction<CompletableFuture<T>> request) {
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        var unanswered = new ArrayDeque<CompletableFuture<T>>();
        var answers = new ArrayList<T>();
        int sent = 0;
        while (answers.size() < count && (answers.isEmpty() || System.nanoTime() - deadline < 0)) {
            if (sent == 0 || (sent < count && unanswered.size() < window && System.nanoTime() - deadline < 0)) {
                unanswered.add(request.apply(sent++));
            } else {
                answers.add(await(unanswered.remove()));
            }
        }
        while (!unanswered.isEmpty() && unanswered.peek().isDone()) {
            answers.add(unanswered.remove().join());
        }
        return answers;
    }

    /** Has each client make requests at nearly the highest rate of a player, until the time limit. */
    void atFullRate(List<TeemClient> clients, NumberedRequest request) throws InterruptedException {
        everyRound(round -> {
            for (int i = 0; i < MESSAGES_PER_ROUND; i++) {
                for (TeemClient client : clients) {
                    var unused = count(request.send(client, round * MESSAGES_PER_ROUND + i));
                }
            }
        });
        clients.stream().map(client -> count(client.ping())).toList().forEach(LoadRun::await);
    }

    interface NumberedRequest {
        CompletableFuture<?> send(TeemClient client, int number);
    }

    /** Runs numbered rounds, 50 ms apart, until the time limit. A late round is not made up for. */
    void everyRound(IntConsumer round) throws InterruptedException {
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        for (int number = 0; System.nanoTime() - deadline < 0; number++) {
            round.accept(number);
            Thread.sleep(ROUND_MILLIS);
        }
    }

    /** Registers a check of what was acknowledged. It is given a run on the restarted server. */
    void afterRestart(Consumer<LoadRun> check) {
        checksAfterRestart.add(check);
    }

    List<Consumer<LoadRun>> checksAfterRestart() {
        return checksAfterRestart;
    }

    void checkReplies() {
        replies.check();
    }

    String summary() {
        return String.format(Locale.ROOT, "%s, %.1f s%s", name, (System.nanoTime() - began) / 1e9, replies);
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable connection : connections) {
            connection.close();
        }
    }
}
