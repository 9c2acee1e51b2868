package dev.teem.server.endurance;

import static dev.teem.server.endurance.HostLoads.LARGEST_BATCH;
import static dev.teem.server.endurance.LoadRun.ORIGIN;
import static dev.teem.server.endurance.LoadRun.await;
import static dev.teem.server.endurance.LoadRun.idOf;
import static dev.teem.server.endurance.LoadRun.spawnOf;
import static dev.teem.server.endurance.LoadRun.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Warp;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The most that a host can ask a world to keep. Each load checks after the restart what was acknowledged. */
final class StorageLoads {
    /** A watch of this point keeps a space loaded, and has nothing in its scope. */
    private static final Point FAR_AWAY = ORIGIN.plus(-10_000, 0, 0);

    /** As many of {@link #manyTinyAttributes} as one batch may set. */
    static final int TINY_STATES_PER_BATCH = 60;

    private StorageLoads() {}

    /** A name of the greatest length. */
    static String longName(int number) {
        String digits = Integer.toString(number);
        return "n".repeat(64 - digits.length()) + digits;
    }

    /** One each of that many kinds of item. */
    static Map<String, Integer> kinds(int first, int count) {
        return IntStream.range(first, first + count).boxed().collect(Collectors.toMap(StorageLoads::longName, i -> 1));
    }

    /** 4 KiB in as many keys as fit, which is the shape that takes the most memory. */
    static EntityState manyTinyAttributes() {
        var state = EntityState.newBuilder();
        for (int i = 0; i < 4096 / 3; i++) {
            state.putAttributes("" + (char) ('0' + i / 64) + (char) ('0' + i % 64), ByteString.copyFromUtf8("x"));
        }
        return state.build();
    }

    static Map<String, Integer> inventoryOf(LoadRun run, long player) {
        return await(run.host().batch().changeInventory(player, Map.of()).sendOrFail())
                .get(0)
                .getInventoryMap();
    }

    /** 20,000 payments with the longest keys, to a player who owns 200 kinds of item. Each result has all of them. */
    static void payments(LoadRun run) {
        long payee = idOf(run.players("payee", 1).get(0));
        await(run.host().batch().changeInventory(payee, kinds(0, 200)).sendOrFail());
        int payments = 20_000;
        List<Integer> balances = run.pipeline(payments, 1024, n -> pay(run, payee, n));
        run.afterRestart(restarted -> {
            int before = inventoryOf(restarted, payee).getOrDefault("coin", 0);
            assertThat(before).isBetween(Collections.max(balances), payments);
            for (int n = balances.size() - 1; n >= 0; n -= 500) {
                if (balances.get(n) > 0) {
                    assertThat(await(pay(restarted, payee, n))).isEqualTo(balances.get(n));
                }
            }
            assertThat(inventoryOf(restarted, payee))
                    .containsEntry("coin", before)
                    .hasSize(201);
        });
    }

    /** Gives the coins that the player has after this payment, or 0 if it was refused. */
    private static CompletableFuture<Integer> pay(LoadRun run, long payee, int number) {
        Batch payment = run.host().batch().key(longName(number).repeat(4)).changeInventory(payee, Map.of("coin", 1));
        return run.send(payment)
                .thenApply(results -> succeeded(results) ? results.get(0).getInventoryOrThrow("coin") : 0);
    }

    /** Keyed batches give fifty players ever more kinds of item, two thousand at a time. */
    static void inventories(LoadRun run) {
        List<Long> owners =
                run.players("hoarder", 50).stream().map(LoadRun::idOf).toList();
        List<Integer> sizes = run.pipeline(2000, 16, n -> {
            long owner = owners.get(n % owners.size());
            return run.send(run.host().batch().key("hoard-" + n).changeInventory(owner, kinds(2000 * n, 2000)))
                    .thenApply(results -> succeeded(results) ? results.get(0).getInventoryCount() : 0);
        });
        run.afterRestart(restarted -> {
            for (int i = 0; i < owners.size(); i++) {
                var inventory = inventoryOf(restarted, owners.get(i));
                for (int n = i; n < sizes.size(); n += owners.size()) {
                    assertThat(sizes.get(n) == 0 || inventory.containsKey(longName(2000 * n + 1999)))
                            .as("the items of batch %d are there", n)
                            .isTrue();
                }
            }
        });
    }

    /** Four players are offered 10,000 pets each, and then travel without pause. */
    static void pets(LoadRun run) throws InterruptedException {
        List<TeemClient> keepers = run.players("keeper", 4);
        var pets = new ArrayList<Long>();
        for (TeemClient keeper : keepers) {
            await(keeper.travel("plain"));
            await(keeper.subscribe(1, 0));
            pets.addAll(run.spawn(
                    LARGEST_BATCH,
                    i -> spawnOf("plain", "hound", ORIGIN).setSaved(true).setOwner(idOf(keeper))));
        }
        assertThat(pets).isNotEmpty();
        run.atFullRate(keepers, (keeper, n) -> keeper.travel(n % 2 == 0 ? "highlands" : "plain"));
        run.afterRestart(restarted -> {
            restarted.players("keeper", keepers.size());
            assertExist(restarted, pets);
        });
    }

    /**
     * One player at a time is given pets with the largest attributes, and leaves. Each fits in memory alone. Then they
     * all come back at once, as they do after the restart.
     */
    static void reunion(LoadRun run) throws InterruptedException {
        EntityState state = manyTinyAttributes();
        var pets = new ArrayList<List<Long>>();
        for (int n = 0; n < 28; n++) {
            try (TeemClient breeder = run.client("breeder-" + n, Role.PLAYER)) {
                Welcome welcome = await(breeder.connect());
                Warp home = welcome.getWarp();
                var pet = spawnOf(home.getSpace(), "statue", Point.of(home.getFeet()))
                        .setSaved(true)
                        .setOwner(welcome.getPlayer());
                List<Long> ids = run.spawn(TINY_STATES_PER_BATCH, i -> pet);
                pets.add(ids);
                // A player who has left stays in memory for some seconds, so there may be no room yet.
                Batch decoration = run.batchOf(ids.size(), (batch, i) -> batch.setState(ids.get(i), state));
                for (int tries = 0; tries < 15 && !ids.isEmpty() && !succeeded(await(run.send(decoration))); tries++) {
                    Thread.sleep(1000);
                }
            }
        }
        joinTogether(run, pets);
        run.afterRestart(restarted -> joinTogether(restarted, pets));
    }

    /** The server may turn a player away for want of memory. Whoever it welcomes must have all of their pets. */
    private static void joinTogether(LoadRun run, List<List<Long>> pets) {
        var welcomes = IntStream.range(0, pets.size())
                .mapToObj(n ->
                        run.client("breeder-" + n, Role.PLAYER).connect().handle((welcome, failure) -> failure == null))
                .toList();
        assertThat(welcomes).anyMatch(LoadRun::await);
        for (int n = 0; n < pets.size(); n++) {
            if (await(welcomes.get(n))) {
                assertExist(run, pets.get(n));
            }
        }
    }

    /** Ten thousand saved creatures are put each inside the next, and as many more inside one carrier. */
    static void carriers(LoadRun run) {
        createWarehouse(run, "garage");
        run.watch("garage", ORIGIN);
        List<Long> chain = run.spawn(LARGEST_BATCH, i -> saved("garage", i));
        List<Long> passengers = run.spawn(LARGEST_BATCH, i -> saved("garage", i));
        await(run.send(run.batchOf(chain.size() - 1, (batch, i) -> batch.admit(held(chain.get(i), chain.get(i + 1))))));
        await(run.send(run.batchOf(
                passengers.size() - 1, (batch, i) -> batch.admit(held(passengers.get(i + 1), passengers.get(0))))));
        await(run.send(run.host().batch().teleport(chain.get(chain.size() - 1), "garage", ORIGIN.plus(200, 0, 0))));
        run.afterRestart(restarted -> {
            restarted.watch("garage", FAR_AWAY);
            assertExist(restarted, chain);
            assertExist(restarted, passengers);
        });
    }

    private static Admit held(long id, long carrier) {
        return Admit.newBuilder().setId(id).setCarrier(carrier).setHold(true).build();
    }

    /** Up to 100,000 spaces with the longest names, each with four spawners, a thousand to a batch. */
    static void spaces(LoadRun run) {
        int size = 1000;
        IntFunction<CompletableFuture<List<Result>>> create =
                n -> run.send(run.batchOf(size, (batch, i) -> batch.createSpace(longName(size * n + i), "dungeon", i)));
        List<Result> results = run.pipeline(100, 4, create).stream()
                .flatMap(batch -> batch.isEmpty() ? Collections.nCopies(size, REFUSED).stream() : batch.stream())
                .toList();
        run.afterRestart(restarted -> {
            List<String> names = IntStream.range(0, results.size())
                    .filter(i -> i % 20 == 19 && !results.get(i).hasFailure())
                    .mapToObj(StorageLoads::longName)
                    .toList();
            assertThat(names).isNotEmpty();
            for (int first = 0; first < names.size(); first += 500) {
                List<String> some = names.subList(first, Math.min(names.size(), first + 500));
                Batch deletions = restarted.batchOf(some.size(), (batch, i) -> batch.deleteSpace(some.get(i)));
                assertThat(succeeded(await(restarted.send(deletions)))).isTrue();
            }
        });
    }

    private static final Result REFUSED =
            Result.newBuilder().setFailure(Failure.getDefaultInstance()).build();

    /** Saved creatures get 4 KiB of attributes each, in 1,365 keys. */
    static void manyAttributes(LoadRun run) {
        attributes(run, "library", manyTinyAttributes(), TINY_STATES_PER_BATCH);
    }

    /** Up to 100,000 saved creatures get one attribute of 4 KiB each. */
    static void largeAttributes(LoadRun run) {
        byte[] noise = new byte[4095];
        new Random(1).nextBytes(noise);
        attributes(
                run,
                "gallery",
                EntityState.newBuilder()
                        .putAttributes("a", ByteString.copyFrom(noise))
                        .build(),
                1000);
    }

    private static void attributes(LoadRun run, String space, EntityState state, int perBatch) {
        createWarehouse(run, space);
        run.watch(space, FAR_AWAY);
        var decorated = new ConcurrentLinkedQueue<Long>();
        TeemClient host = run.host();
        run.pipeline(
                100,
                4,
                n -> run.send(run.batchOf(
                                perBatch,
                                (batch, i) -> batch.spawn(
                                        saved(space, perBatch * n + i).build())))
                        .thenApply(LoadRun::idsIn)
                        .thenCompose(ids -> {
                            Batch batch = host.batch();
                            ids.forEach(id -> batch.setState(id, state));
                            return run.send(batch)
                                    .thenAccept(results -> IntStream.range(0, results.size())
                                            .filter(i -> !results.get(i).hasFailure())
                                            .forEach(i -> decorated.add(ids.get(i))));
                        })
                        .thenApply(done -> n));
        run.afterRestart(restarted -> {
            List<Long> ids = List.copyOf(decorated);
            assertThat(ids).isNotEmpty();
            TeemClient watcher = restarted.watch(space, FAR_AWAY);
            assertExist(restarted, ids);
            for (int i = ids.size() - 1; i >= 0; i -= 1000) {
                long id = ids.get(i);
                await(restarted.host().batch().teleport(id, space, FAR_AWAY).sendOrFail());
                TestServer.until(
                        "the creature is in scope",
                        () -> watcher.scope().entity(id).isPresent());
                assertThat(watcher.scope().entity(id).orElseThrow().state().getAttributesMap())
                        .isEqualTo(state.getAttributesMap());
            }
        });
    }

    /** Up to a million saved creatures, in four spaces that stay loaded. */
    static void creatures(LoadRun run) {
        List<String> spaces = List.of("north-pen", "south-pen", "west-pen", "east-pen");
        for (String space : spaces) {
            createWarehouse(run, space);
            run.watch(space, FAR_AWAY);
        }
        List<List<Long>> batches = run.pipeline(
                100,
                4,
                n -> run.send(run.batchOf(
                                LARGEST_BATCH,
                                (batch, i) -> batch.spawn(saved(spaces.get(n % 4), LARGEST_BATCH * (n / 4) + i)
                                        .build())))
                        .thenApply(LoadRun::idsIn));
        run.afterRestart(restarted -> {
            spaces.forEach(space -> restarted.watch(space, FAR_AWAY));
            batches.forEach(ids -> assertExist(restarted, ids));
        });
    }

    private static void createWarehouse(LoadRun run, String space) {
        await(run.host().batch().createSpace(space, "warehouse").sendOrFail());
    }

    private static Spawn.Builder saved(String space, int number) {
        return spawnOf(space, "statue", LoadRun.inRows(number)).setSaved(true);
    }

    /** Promoting a creature that is persistent already changes nothing, and fails only if it does not exist. */
    private static void assertExist(LoadRun run, List<Long> ids) {
        for (int first = 0; first < ids.size(); first += LARGEST_BATCH) {
            List<Long> some = ids.subList(first, Math.min(ids.size(), first + LARGEST_BATCH));
            List<Result> results = await(run.batchOf(some.size(), (batch, i) -> batch.promote(some.get(i)))
                    .send());
            assertThat(results.stream().filter(Result::hasFailure).limit(3)).isEmpty();
        }
    }
}
