package dev.teem.server.endurance;

import static dev.teem.server.endurance.LoadRun.await;
import static dev.teem.server.endurance.LoadRun.idOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.runtime.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A small, ordinary game that goes on beside the loads, on a thread of its own. In each round a player in the village
 * turns and sends a signal, the listening host hears it and pays a coin under a key, a second player looks on, and a
 * visitor joins and leaves. None of them reconnects, so a lost connection fails the round.
 */
final class Bystanders implements AutoCloseable {
    private static final String TOPIC = "knock";
    private static final long PAUSE_MILLIS = 250;

    private final TeemProcess teem;
    private final String keyPrefix;
    private final TeemClient host;
    private final TeemClient earner;
    private final TeemClient neighbor;
    private final Semaphore knocks = new Semaphore(0);
    private final Semaphore rounds = new Semaphore(0);
    private final AtomicLong longestWaitNanos = new AtomicLong();
    private final AtomicInteger coins = new AtomicInteger();
    private final Queue<String> disconnections = new ConcurrentLinkedQueue<>();
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Future<?> game;
    private volatile boolean stopping;

    /** The name sets this game's earner and keys apart from those of earlier games in the same world. */
    Bystanders(TeemProcess teem, String name) {
        this.teem = teem;
        keyPrefix = name + "-coin-";
        host = connect("innkeeper", Role.HOST);
        earner = settle("earner-" + name);
        neighbor = settle("neighbor");
        host.addListener(new ClientListener() {
            @Override
            public void onEvent(HostEvent event) {
                if (event.getSignal().getTopic().equals(TOPIC)) {
                    knocks.release();
                }
            }
        });
        await(host.listen());
        game = thread.submit(this::play);
    }

    private TeemClient connect(String name, Role role) {
        TeemClient client = teem.client(name, role).build();
        client.addListener(new ClientListener() {
            @Override
            public void onDisconnected(TeemException cause, boolean willReconnect) {
                disconnections.add(name + ": " + cause.getMessage());
            }
        });
        await(client.connect());
        return client;
    }

    private TeemClient settle(String name) {
        TeemClient player = connect(name, Role.PLAYER);
        if (!player.scope().warp().getSpace().equals("village")) {
            await(player.travel("village"));
        }
        await(player.subscribe(3, 2));
        return player;
    }

    private Void play() throws InterruptedException {
        for (int round = 0; !stopping; round++) {
            playRound(round);
            rounds.release();
            Thread.sleep(PAUSE_MILLIS);
        }
        return null;
    }

    private void playRound(int round) throws InterruptedException {
        int seq = earner.view(Point.of(earner.scope().warp().getFeet()), round % 180, 0);
        timed(earner.signal(TOPIC));
        assertThat(knocks.tryAcquire(1, TimeUnit.MINUTES))
                .as("the host hears the signal")
                .isTrue();
        timed(host.batch()
                .key(keyPrefix + round)
                .changeInventory(idOf(earner), Map.of("coin", 1))
                .sendOrFail());
        coins.incrementAndGet();
        TestServer.until(
                "the earner is shown the turn and the coin",
                () -> earner.scope().viewSeq() == seq
                        && earner.scope().inventory().equals(Map.of("coin", round + 1)));
        TestServer.until(
                "the neighbor sees the earner",
                () -> neighbor.scope().entity(idOf(earner)).isPresent());
        try (TeemClient visitor = teem.client("visitor", Role.PLAYER).build()) {
            timed(visitor.connect());
        }
    }

    private void timed(CompletableFuture<?> request) {
        long began = System.nanoTime();
        await(request);
        longestWaitNanos.accumulateAndGet(System.nanoTime() - began, Math::max);
    }

    /** Waits for the end of a round, and gives the longest wait for a reply since the last call. */
    Duration awaitRound() throws InterruptedException, ExecutionException {
        rounds.drainPermits();
        boolean ended = false;
        while (!ended) {
            ended = rounds.tryAcquire(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            assertThat(disconnections)
                    .as("the bystanders who were disconnected")
                    .isEmpty();
            if (game.isDone()) {
                game.get();
            }
        }
        return Duration.ofNanos(longestWaitNanos.getAndSet(0));
    }

    /** Ends the game after its current round, and gives the check that every coin outlasts a restart. */
    Consumer<LoadRun> finish() throws InterruptedException, ExecutionException {
        stopping = true;
        game.get();
        assertThat(disconnections).as("the bystanders who were disconnected").isEmpty();
        long payee = idOf(earner);
        return run -> {
            var retry = run.host().batch().key(keyPrefix + 0).changeInventory(payee, Map.of("coin", 1));
            assertThat(await(retry.sendOrFail()).get(0).getInventoryMap()).isEqualTo(Map.of("coin", 1));
            assertThat(StorageLoads.inventoryOf(run, payee)).isEqualTo(Map.of("coin", coins.get()));
        };
    }

    @Override
    public void close() {
        thread.shutdownNow();
        List.of(host, earner, neighbor).forEach(TeemClient::close);
    }
}
