package dev.teem.server.cluster.faults;

import static dev.teem.server.cluster.faults.ProcessCluster.NAMED_SPACES;
import static dev.teem.server.cluster.faults.ProcessCluster.pick;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.DataKeys;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.DataKey;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A host that sends one keyed batch at a time, and repeats it on any running node until it is acknowledged. It pays in
 * an item of its own name, so it knows the exact balance that every result must show. Other threads may read its
 * fields once it has stopped.
 */
final class Payer extends LoadThread {
    static final String WRONG_BALANCE = "a payment was lost or doubled";
    static final String WRONG_VERSION = "a value has lost its acknowledged version";

    /** The first attempt may then still be running when the second starts on another node. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** This is out of the players' sight, which spares the test their frames. */
    private static final Point PEN = new Point(200.5, 64, 200.5);

    /** What each player has been paid, by id. */
    final Map<Long, Integer> balances = new HashMap<>();

    /** The space of each saved creature that this host has spawned, by id. */
    final Map<Long, String> creatures = new HashMap<>();

    int batches;
    int retries;
    int replays;

    private final List<Long> players;
    private long counterVersion;

    Payer(ProcessCluster cluster, String name, long seed, List<Long> players) {
        super(cluster, name, seed);
        this.players = players;
    }

    @Override
    int restMillis() {
        return random.nextInt(50);
    }

    @Override
    boolean step() throws InterruptedException {
        int kind = random.nextInt(20);
        if (kind == 0) {
            spawnCreature();
        } else if (kind < 3 && !creatures.isEmpty()) {
            teleportCreature();
        } else if (kind < 8) {
            payAndCountAtomically();
        } else {
            payTwoPlayers();
        }
        return true;
    }

    /** Pays a player on the caller's thread. This host's own thread must not have been started. */
    void payOnce(long player) throws InterruptedException {
        checkPayment(player, send(batch -> pay(batch, player)).get(0));
    }

    private void payTwoPlayers() throws InterruptedException {
        long first = pick(players, random);
        long second = pick(players, random);
        List<Result> results = send(batch -> pay(pay(batch, first), second));
        checkPayment(first, results.get(0));
        checkPayment(second, results.get(1));
    }

    private void payAndCountAtomically() throws InterruptedException {
        long player = pick(players, random);
        var count = ByteString.copyFromUtf8(Integer.toString(batches));
        DataKey counter = DataKeys.ofWorld(name);
        List<Result> results =
                send(batch -> pay(batch.atomic(), player).getData(counter).putData(counter, count));
        checkPayment(player, results.get(0));
        assertThat(results.get(1).getData().getVersion()).as(WRONG_VERSION).isEqualTo(counterVersion);
        counterVersion = results.get(2).getData().getVersion();
    }

    private void spawnCreature() throws InterruptedException {
        String space = pick(NAMED_SPACES, random);
        var spawn = Spawn.newBuilder()
                .setSpace(space)
                .setArchetype("boar")
                .setAt(PEN.toPosition())
                .setSaved(true)
                .build();
        long id = succeeded(send(batch -> batch.spawn(spawn)).get(0)).getId();
        assertThat(creatures.put(id, space)).as("an earlier creature %d", id).isNull();
    }

    /** An entity is found only while its space is loaded, which is not so while that space changes nodes. */
    private void teleportCreature() throws InterruptedException {
        long id = pick(List.copyOf(creatures.keySet()), random);
        String space = pick(NAMED_SPACES, random);
        Result result = send(batch -> batch.teleport(id, space, PEN)).get(0);
        if (result.getFailure().getCode() != Failure.Code.CODE_NOT_FOUND) {
            succeeded(result);
            creatures.put(id, space);
        }
    }

    private Batch pay(Batch batch, long player) {
        return batch.changeInventory(player, Map.of(name, 1));
    }

    private void checkPayment(long player, Result result) {
        assertThat(succeeded(result).getInventoryOrDefault(name, 0))
                .as("%s: the balance of player %d after batch %d", WRONG_BALANCE, player, batches)
                .isEqualTo(balances.merge(player, 1, Integer::sum));
    }

    private Result succeeded(Result result) {
        assertThat(result.hasFailure())
                .as("batch %d has the failure %s", batches, result.getFailure())
                .isFalse();
        return result;
    }

    private List<Result> send(UnaryOperator<Batch> commands) throws InterruptedException {
        String key = name + "/" + ++batches;
        while (true) {
            NodeProcess node = cluster.anyRunning(random);
            Optional<TeemClient> host = hostOn(node, forUpTo(PATIENCE));
            Optional<Reply> reply = host.isEmpty()
                    ? Optional.empty()
                    : outcome(commands.apply(host.get().batch().key(key)).sendForReply(), forUpTo(PATIENCE));
            if (reply.isPresent() && !isRefusedForNow(reply.get())) {
                replays += reply.get().getReplayed() ? 1 : 0;
                return reply.get().getResultsList();
            }
            retries++;
            closeHostOn(node);
            Thread.sleep(200);
        }
    }

    private static boolean isRefusedForNow(Reply reply) {
        return reply.getResultsList().stream()
                .anyMatch(result -> result.getFailure().getCode() == Failure.Code.CODE_UNAVAILABLE);
    }
}
