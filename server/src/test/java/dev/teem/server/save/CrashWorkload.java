package dev.teem.server.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Fill;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * Keeps a server busy while a test kills it repeatedly, and remembers what the server acknowledged. Each keyed batch
 * pays a coin, spawns a saved creature and sets a block. After any crash, the disk must hold equal numbers of batches,
 * coins, creatures and blocks.
 */
final class CrashWorkload {
    private static final int BATCHES_IN_FLIGHT = 4;

    private final AtomicInteger sentCount = new AtomicInteger();
    private final AtomicInteger newPlayerCount = new AtomicInteger();
    private final Map<Integer, List<Result>> acknowledged = new ConcurrentHashMap<>();
    private final Map<String, Welcome> welcomed = new ConcurrentHashMap<>();

    /** The ids of the creatures that were spawned without being saved. */
    private final Queue<Long> unsavedIds = new ConcurrentLinkedQueue<>();

    private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
    private final long payee;
    private final String payeeName;
    private volatile boolean killing;

    CrashWorkload(String payeeName, long payee) {
        this.payeeName = payeeName;
        this.payee = payee;
    }

    private CompletableFuture<List<Result>> sendBatch(TeemClient host, int number) {
        int row = number / 128;
        var at = new Point(100.5 + number % 128, 64, -64.5 + row);
        var above = at.plus(0, 10, 0).cell();
        var spawn = Spawn.newBuilder()
                .setSpace("meadow")
                .setArchetype("post")
                .setAt(at.toPosition())
                .setSaved(true);
        var fill = Fill.newBuilder()
                .setSpace("meadow")
                .setBox(Box.newBuilder().setMin(above).setMax(above))
                .setBlock("stone");
        return host.batch()
                .key("deal-" + number)
                .add(HostCommand.newBuilder().setSpawn(spawn))
                .add(HostCommand.newBuilder().setFill(fill))
                .changeInventory(payee, Map.of("coin", 1))
                .sendOrFail();
    }

    /** Resends every batch that was not acknowledged, and the last few that were, whose results must not change. */
    void retry(TeemClient host) {
        var retries = new TreeMap<Integer, CompletableFuture<List<Result>>>();
        for (int number = 0; number < sentCount.get(); number++) {
            if (!acknowledged.containsKey(number) || number >= sentCount.get() - 3 * BATCHES_IN_FLIGHT) {
                retries.put(number, sendBatch(host, number));
            }
        }
        retries.forEach((number, retry) -> assertThat(acknowledged.computeIfAbsent(number, none -> retry.join()))
                .isEqualTo(retry.join()));
    }

    /** Keeps sending batches and joining new players until the server is killed. */
    void begin(ProcessFixture fixture, TeemClient host) {
        killing = false;
        for (int lane = 0; lane < BATCHES_IN_FLIGHT; lane++) {
            repeat(() -> {
                int number = sentCount.getAndIncrement();
                return sendBatch(host, number).thenAccept(results -> acknowledged.put(number, results));
            });
        }
        repeat(() -> host.batch()
                .spawn("meadow", "hare", new Point(50, 64, 50))
                .sendOrFail()
                .thenAccept(results -> unsavedIds.add(results.get(0).getId())));
        repeat(() -> {
            String name = "newcomer-" + newPlayerCount.incrementAndGet();
            return fixture.client(name, Role.PLAYER).connect().thenAccept(welcome -> welcomed.put(name, welcome));
        });
    }

    /** Repeats an asynchronous request until the server is killed. Any failure before the kill fails the test. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its failure is recorded, and checked at the kill.
    void repeat(Supplier<CompletableFuture<?>> errand) {
        errand.get().whenComplete((done, failure) -> {
            if (killing) {
                return;
            }
            if (failure == null) {
                repeat(errand);
            } else {
                failures.add(failure);
            }
        });
    }

    void kill(ProcessFixture fixture) {
        killing = true;
        fixture.kill();
        assertThat(failures).isEmpty();
    }

    int acknowledgedCount() {
        return acknowledged.size();
    }

    /** Checks that the disk holds the world as of a single tick, with no batch partly applied. */
    void checkConsistent(DiskContents left) {
        int deals = left.batches().size();
        assertThat(left.player(payeeName).inventory().getOrDefault("coin", 0))
                .as("coins")
                .isEqualTo(deals);
        assertThat(left.cellsOf("stone")).as("blocks").isEqualTo(deals);
        assertThat(left.creatures("post"))
                .isEqualTo(left.batches().stream()
                        .map(batch -> batch.results().get(0).id())
                        .sorted()
                        .toList());
        left.checkHomeworlds(Map.of());
    }

    /**
     * Checks that the disk is consistent, that it holds everything that was acknowledged, and that no id was given out
     * twice.
     */
    void check(DiskContents left) {
        checkConsistent(left);
        left.checkHomeworlds(welcomed);
        var posts = Set.copyOf(left.creatures("post"));
        assertThat(acknowledged.values())
                .allMatch(results -> posts.contains(results.get(0).getId()));
        var ids = new ArrayList<>(unsavedIds);
        ids.addAll(posts);
        left.players().forEach(player -> ids.add(player.body().id()));
        left.homeworlds().forEach(space -> ids.add(space.id()));
        left.holdings().forEach(holding -> ids.add(holding.id()));
        left.meadow().spawners().forEach(spawner -> ids.add(spawner.id()));
        assertThat(ids).doesNotHaveDuplicates();
    }
}
