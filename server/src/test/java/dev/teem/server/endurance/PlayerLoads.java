package dev.teem.server.endurance;

import static dev.teem.server.endurance.LoadRun.ORIGIN;
import static dev.teem.server.endurance.LoadRun.await;
import static dev.teem.server.endurance.LoadRun.idOf;
import static dev.teem.server.endurance.LoadRun.spawnOf;
import static dev.teem.server.runtime.MessageText.message;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Stats;
import dev.teem.protocol.v1.Warp;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The heaviest things that players can do within their limits. */
final class PlayerLoads {
    private static final int WIDEST_TERRAIN = 12;

    private PlayerLoads() {}

    /** Thirty players send the largest signals, while one host listens and another has stopped reading. */
    static void signals(LoadRun run) throws Exception {
        run.deafPeers("deaf-listener", Role.HOST, 1).get(0).send(message("host {commands {listen {}}}"));
        var payload = ByteString.copyFrom(new byte[4096]);
        run.atFullRate(run.players("player", 30), (player, n) -> player.signal("t".repeat(64), payload));
    }

    /** Players switch between the widest and the narrowest subscription: some with each message, some once a second. */
    static void subscriptions(LoadRun run) throws Exception {
        run.atFullRate(run.players("player", 30), (player, n) -> {
            int period = 1 << (int) (idOf(player) % 8);
            return n / period % 2 == 0 ? player.subscribe(3, WIDEST_TERRAIN) : player.subscribe(1, 0);
        });
    }

    /** Players with the widest subscription travel without pause, also to a space whose start is open sea. */
    static void travel(LoadRun run) throws Exception {
        List<TeemClient> players = run.players("player", 20);
        players.forEach(player -> await(player.subscribe(3, WIDEST_TERRAIN)));
        run.atFullRate(players, (player, n) -> {
            long visited = idOf(players.get(n / 4 % players.size()));
            return player.travel(
                    List.of("village", "sea", "highlands", "home-" + visited).get(n % 4));
        });
    }

    /** Players fly apart over new hills at nearly the highest speed, with the widest subscription. */
    static void flight(LoadRun run) throws Exception {
        List<TeemClient> fliers = run.players("flier", 20);
        var wings = Stats.newBuilder().setFly(true).setSpeed(1000).build();
        var above = new Point(0, 200, 0);
        for (TeemClient flier : fliers) {
            await(run.host()
                    .batch()
                    .setStats(idOf(flier), wings)
                    .teleport(idOf(flier), "highlands", above)
                    .sendOrFail());
            await(run.count(flier.subscribe(3, WIDEST_TERRAIN)));
            TestServer.until("the warp", () -> flier.scope().warp().getSpace().equals("highlands"));
        }
        // A refused move is answered with a warp, and the flight goes on from there.
        int[] warps = new int[fliers.size()];
        int[] steps = new int[fliers.size()];
        run.everyRound(round -> {
            for (int i = 0; i < fliers.size(); i++) {
                Warp warp = fliers.get(i).scope().warp();
                steps[i] = warp.getId() == warps[i] ? steps[i] + 1 : 1;
                warps[i] = warp.getId();
                double heading = 2 * Math.PI * i / fliers.size();
                double distance = 40.0 * steps[i];
                var feet = Point.of(warp.getFeet()).plus(distance * Math.sin(heading), 0, distance * Math.cos(heading));
                fliers.get(i).view(feet, 0, 0, 360);
            }
        });
        for (TeemClient flier : fliers) {
            // This is answered after the last View, and so after any warp that refuses it.
            await(run.count(flier.subscribe(1, 0)));
        }
        assertThat(IntStream.range(0, fliers.size()))
                .as("a flier who was not held at the start")
                .anyMatch(i -> fliers.get(i).scope().warp().getId() == warps[i]
                        || Point.of(fliers.get(i).scope().warp().getFeet()).distanceTo(above) > 100);
    }

    /** Players who see each other's terrain place and dig blocks without pause. */
    static void building(LoadRun run) throws Exception {
        List<TeemClient> builders = run.players("builder", 30);
        for (TeemClient builder : builders) {
            await(builder.travel("plain"));
            await(builder.subscribe(3, 4));
        }
        run.atFullRate(
                builders,
                (builder, n) -> builder.setBlock(
                        ORIGIN.plus(n % 5 - 2, 2, n / 5 % 5 - 2).cell(), n % 2 == 0 ? "glass" : "air"));

        Point last = ORIGIN.plus(2, 0, 0);
        await(builders.get(0).setBlock(last.cell(), "stone"));
        run.afterRestart(restarted -> TerrainLoads.assertBlocks(restarted, "plain", List.of(last), "stone"));
    }

    /** New and known players join their homeworlds on hills, ask for the widest terrain and leave at once. */
    static void rejoining(LoadRun run) {
        int names = 400;
        List<Welcome> welcomes = run.pipeline(5 * names, 40, n -> {
            TeemClient player = run.client("tourist-" + n % names, Role.PLAYER);
            return player.connect()
                    .thenCompose(welcome ->
                            run.count(player.subscribe(3, WIDEST_TERRAIN)).thenApply(ok -> welcome))
                    .whenComplete((welcome, failure) -> player.close());
        });
        run.afterRestart(restarted -> {
            for (int n = Math.min(welcomes.size(), names) - 1; n >= 0; n -= 20) {
                Welcome again =
                        await(restarted.client("tourist-" + n, Role.PLAYER).connect());
                assertThat(again.getPlayer()).isEqualTo(welcomes.get(n).getPlayer());
                assertThat(again.getHomeworld()).isEqualTo(welcomes.get(n).getHomeworld());
            }
        });
    }

    /** Up to a thousand players stay in their own homeworlds with the widest terrain, and then leave together. */
    static void crowd(LoadRun run) throws Exception {
        run.pipeline(1000, 100, n -> {
            TeemClient player = run.client("tourist-" + n, Role.PLAYER);
            return player.connect().thenCompose(welcome -> run.count(player.subscribe(3, WIDEST_TERRAIN)));
        });
        run.everyRound(round -> {});
    }

    /** A hundred players subscribe to 8 MiB of attributes that keep changing, and read none of it. */
    static void neverReading(LoadRun run) throws Exception {
        List<Long> stalls = run.spawn(2000, i -> spawnOf("market", "statue", ORIGIN.plus(i % 50, 0, 2)));
        IntFunction<CompletableFuture<List<Result>>> repaint = n -> {
            var sign = ByteString.copyFromUtf8(String.valueOf(n % 10).repeat(4095));
            return run.send(run.batchOf(
                    500, (batch, i) -> batch.setAttribute(stalls.get((500 * n + i) % stalls.size()), "a", sign)));
        };
        run.watch("market", ORIGIN.plus(1000, 0, 0));
        run.pipeline(4, 1, repaint);
        List<Peer> peers = run.deafPeers("tourist", Role.PLAYER, 100);
        for (Peer peer : peers) {
            peer.send(message("travel {space: 'market'}"));
        }
        run.pipeline(4, 1, repaint); // Meanwhile they arrive, so that they all subscribe in the same place.
        for (Peer peer : peers) {
            peer.send(message("subscribe {radius: 3 terrain_radius: 12}"));
        }
        run.pipeline(100, 1, repaint);
        await(run.send(run.batchOf(stalls.size(), (batch, i) -> batch.remove(stalls.get(i)))));
    }
}
