package dev.teem.server.endurance;

import static dev.teem.server.endurance.LoadRun.ORIGIN;
import static dev.teem.server.endurance.LoadRun.await;
import static dev.teem.server.endurance.LoadRun.idOf;
import static dev.teem.server.endurance.LoadRun.spawnOf;
import static dev.teem.server.runtime.MessageText.message;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.ClaimKey;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The heaviest things that a host can do without leaving much on the disk. */
final class HostLoads {
    static final int LARGEST_BATCH = 10_000;

    private HostLoads() {}

    /** Eight hosts pipeline batches of up to 4 MiB: signals for a player, or attributes of a thousand keys each. */
    static void largestBatches(LoadRun run) {
        long receiver = idOf(run.players("player", 1).get(0));
        long statue = run.spawn(1, i -> spawnOf("plain", "statue", ORIGIN)).get(0);
        run.watch("plain", ORIGIN);
        var payload = ByteString.copyFrom(new byte[4096]);
        EntityState attributes = StorageLoads.manyTinyAttributes();
        List<TeemClient> hosts = run.connect("sender", Role.HOST, 8);
        run.pipeline(400, 48, n -> {
            Batch batch = hosts.get(n % hosts.size()).batch();
            for (int i = 0;
                    i < List.of(1000, StorageLoads.TINY_STATES_PER_BATCH, 280).get(n % 3);
                    i++) {
                if (n % 3 == 0) {
                    batch.signal(receiver, "news", payload);
                } else {
                    batch.setState(statue, attributes);
                }
            }
            return run.send(batch);
        });
    }

    /** Each small command asks for an inventory of 200 kinds. One host reads the replies, and another does not. */
    static void largestReplies(LoadRun run) throws IOException {
        long owner = idOf(run.players("collector", 1).get(0));
        await(run.host()
                .batch()
                .changeInventory(owner, StorageLoads.kinds(0, 200))
                .sendOrFail());
        var unread = message("request_id: 1");
        for (int i = 0; i < 100; i++) {
            unread.getHostBuilder()
                    .addCommandsBuilder()
                    .getChangeInventoryBuilder()
                    .setPlayer(owner);
        }
        run.deafPeers("deaf-host", Role.HOST, 1).get(0).send(Peer.bytesOf(200, unread));
        run.pipeline(
                20,
                4,
                n -> run.send(run.batchOf(LARGEST_BATCH, (batch, i) -> batch.changeInventory(owner, Map.of())))
                        .thenApply(List::size));
    }

    /** Observers watch the largest box, with its terrain, and move it: some with each message, some once a second. */
    static void watches(LoadRun run) throws InterruptedException {
        List<TeemClient> watchers = run.connect("observer", Role.OBSERVER, 16);
        run.atFullRate(watchers, (watcher, n) -> {
            int index = watchers.indexOf(watcher);
            var corner = new Point(4096 * (n >> (index % 8) & 511), 64, 4096 * index);
            var box = Box.newBuilder()
                    .setMin(corner.cell())
                    .setMax(corner.plus(4095, 63, 4095).cell());
            return watcher.subscribe(Subscribe.newBuilder()
                    .setSpace("highlands")
                    .setWatch(box)
                    .setTerrainRadius(12)
                    .build());
        });
    }

    /** The largest hunters chase a player on a pillar, and pets with the keenest senses look for a drop on it. */
    static void hunters(LoadRun run) throws InterruptedException {
        TeemClient prey = run.players("prey", 1).get(0);
        await(prey.travel("arena"));
        await(prey.subscribe(3, 0));
        var ids = new ArrayList<Long>();
        ids.addAll(run.spawn(
                200, i -> spawnOf("arena", "titan", ORIGIN.plus(120 * Math.sin(i), 0, 120 * Math.cos(i)))));
        ids.addAll(run.spawn(
                200, i -> spawnOf("arena", "hound", ORIGIN.plus(4, 0, i % 20)).setOwner(idOf(prey))));
        await(run.send(run.host().batch().drop("arena", "bone", 1, ORIGIN.plus(0, 60, 0))));
        run.everyRound(round -> {});
        await(run.send(run.batchOf(ids.size(), (batch, i) -> batch.remove(ids.get(i)))));
    }

    /** Ten thousand holders keep claiming new jobs with the longest names and leases. */
    static void claims(LoadRun run) {
        run.watch("plain", ORIGIN.plus(1000, 0, 0));
        List<Long> holders = run.spawn(LARGEST_BATCH, i -> spawnOf("plain", "statue", LoadRun.inRows(i)));
        run.pipeline(
                300,
                4,
                n -> run.send(run.batchOf(holders.size(), (batch, i) -> {
                            var key = ClaimKey.newBuilder()
                                    .setTarget(holders.get(i))
                                    .setJob(StorageLoads.longName(n))
                                    .setLayer(StorageLoads.longName(i));
                            batch.reservation(Reservation.newBuilder()
                                    .setAction(Reservation.Action.ACTION_CLAIM)
                                    .setHolder(holders.get(i))
                                    .setKey(key)
                                    .setTtl(Integer.MAX_VALUE)
                                    .build());
                        }))
                        .thenApply(List::size));
        await(run.send(run.batchOf(holders.size(), (batch, i) -> batch.remove(holders.get(i)))));
    }
}
