package dev.teem.server.replication;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.net.transport.GatewayLimits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrameBudgetTest {
    private static final Box NEAR = Boxes.around(at(0, 0).cell(), 30);
    private static final Box WIDEST = new Box(new Cell(0, 64, 0), new Cell(4095, 64, 4095));

    /** Fills the region at the origin with entities whose snapshot is about 400 KB. */
    private static void crowd(Scene scene) {
        var attributes = Map.of("noise", new Bytes(new byte[4000]));
        for (int i = 0; i < 100; i++) {
            long id = scene.spawn("post", at(i % 10 + 2, i / 10 + 2)).id();
            scene.post("", new SetStateCommand(id, null, null, null, null, null, null, attributes));
        }
        scene.runTicks(2);
    }

    private static List<CheckedClient> watchers(ReplicationFixture fixture, int count) {
        var watchers = IntStream.range(0, count)
                .mapToObj(i -> fixture.connectAs(Role.OBSERVER))
                .toList();
        watchers.forEach(watcher -> watcher.checksAgainstOracle = false);
        return watchers;
    }

    @Test
    void aViewerWhoChangesScopeOnEveryTickIsHeldToTheSnapshotRate() {
        try (var fixture = new ReplicationFixture()) {
            crowd(fixture.scene);
            var restless = watchers(fixture, 1).get(0);
            var far = Boxes.around(at(1000, 0).cell(), 30);

            for (int tick = 0; tick < 200; tick++) {
                fixture.watch(restless, "meadow", tick % 2 == 0 ? far : NEAR, 0);
                fixture.scene.runTicks(1);
            }

            assertThat(restless.messages.stream()
                            .mapToLong(ServerMessage::getSerializedSize)
                            .sum())
                    .isLessThan(FrameBudget.SNAPSHOT_BURST_BYTES + 11L * FrameBudget.SNAPSHOT_BYTES_PER_SECOND);
            fixture.scene.runSeconds(1);
            restless.checksAgainstOracle = true;
            fixture.scene.runTicks(1);
        }
    }

    @Test
    void snapshotsBeyondATicksBytesWaitTheirTurn() {
        try (var fixture = new ReplicationFixture(
                GatewayLimits.DEFAULT.with(new GatewayLimits.Output(4 << 20, Duration.ofMinutes(5), 3 << 20)))) {
            crowd(fixture.scene);
            var watchers = watchers(fixture, 8);
            watchers.forEach(watcher -> fixture.watch(watcher, "meadow", NEAR, 0));

            for (int tick = 1; tick <= 4; tick++) {
                fixture.scene.runTicks(1);
                assertThat(watchers)
                        .filteredOn(watcher -> !watcher.frames().isEmpty())
                        .hasSize(2 * tick);
            }

            watchers.forEach(watcher -> watcher.checksAgainstOracle = true);
            fixture.scene.runTicks(1);
        }
    }

    @Test
    void watchersWhoMoveWideWatchesOnEveryTickTakeTurns() {
        try (var fixture = new ReplicationFixture()) {
            var watchers = watchers(fixture, 24);

            for (int tick = 0; tick < 3; tick++) {
                var moved =
                        new Box(WIDEST.min().plus(tick * 64, 0, 0), WIDEST.max().plus(tick * 64, 0, 0));
                watchers.forEach(watcher -> fixture.watch(watcher, "meadow", moved, 0));
                fixture.scene.runTicks(1);
                assertThat(watchers)
                        .filteredOn(watcher -> !watcher.frames().isEmpty())
                        .hasSize(tick == 0 ? 16 : 24);
            }
        }
    }

    @Test
    void allWatchesTogetherAreLimited() {
        try (var fixture = new ReplicationFixture()) {
            var watchers = watchers(fixture, 33);
            var replication = fixture.replication;

            assertThat(watchers.subList(0, 32))
                    .allMatch(watcher -> replication.reserveWatch(watcher.connection, WIDEST) == null);
            assertThat(replication
                            .reserveWatch(watchers.get(32).connection, WIDEST)
                            .message())
                    .contains("131072 regions");

            fixture.disconnect(watchers.get(0));
            assertThat(replication.reserveWatch(watchers.get(32).connection, WIDEST))
                    .isNull();
        }
    }

    private static ReplicationFixture withSnapshotBytes(int bytes) {
        var memory = new ReplicationLimits(8 << 20, bytes, 8 << 20, 4 << 20, 65_536);
        return new ReplicationFixture(GatewayLimits.DEFAULT, memory, Scene.of(ReplicationFixture.WORLD));
    }

    @Test
    void playersWhoFirstSubscribeTogetherShareOneEncodingOfTheirRegion() {
        try (var fixture = withSnapshotBytes(500_000)) {
            crowd(fixture.scene);
            var players = IntStream.range(0, 6)
                    .mapToObj(i -> fixture.join("player" + i))
                    .toList();

            players.forEach(player -> player.actor.send(new SubscribeAction(1, 0)));
            fixture.scene.runTicks(1);

            assertThat(players).allMatch(player -> player.frame().getAppearedCount() == 105);
        }
    }

    @Test
    void snapshotsBeyondWhatATickMayEncodeWaitTheirTurn() {
        try (var fixture = withSnapshotBytes(300_000)) {
            crowd(fixture.scene);
            var watchers = watchers(fixture, 2);
            watchers.forEach(watcher -> fixture.watch(watcher, "meadow", NEAR, 0));

            fixture.scene.runTicks(1);
            assertThat(watchers)
                    .filteredOn(watcher -> !watcher.frames().isEmpty())
                    .hasSize(1);

            watchers.forEach(watcher -> watcher.checksAgainstOracle = true);
            fixture.scene.runTicks(1);
            assertThat(watchers).allMatch(watcher -> watcher.frames().get(0).getAppearedCount() == 100);
        }
    }
}
