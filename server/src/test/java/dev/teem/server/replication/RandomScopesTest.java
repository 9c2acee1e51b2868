package dev.teem.server.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Vanish;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every client checks its copy against the world after every tick; this only stirs. */
class RandomScopesTest {
    private static final String LIFE = """
            rules:
              boars: {archetype: boar}
            spawners:
              field: {shape: {region: {extent: [40, 8, 40]}}, rules: [boars], max_alive: 12, respawn_delay: 1s}
            placements:
              field: {spawner: field, space: meadow, at: [-64, 64, 0]}
            buildings:
              inn: {space: meadow, door: [-2, 64, 62], beds: 4}
            """;

    private final ReplicationFixture fixture = new ReplicationFixture(LIFE);
    private final Scene scene = fixture.scene;
    private final List<CheckedClient> players = new ArrayList<>();
    private final List<CheckedClient> watchers = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();
    private Random dice;

    @AfterEach
    void close() {
        fixture.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyCopyEqualsItsScopeAfterEveryTick(int seed) {
        dice = new Random(seed);
        for (int i = 0; i < 4; i++) {
            players.add(fixture.join("p" + i));
        }
        watchers.addAll(List.of(fixture.connectAs(Role.OBSERVER), fixture.connectAs(Role.HOST)));
        fixture.replication.listen(watchers.get(1).connection, 0);

        scene.onTick(output -> fixture.clients.forEach(client -> frames.add(client.frame())));

        for (int tick = 0; tick < 400; tick++) {
            for (int i = dice.nextInt(8); i > 0; i--) {
                stirWorld();
            }
            stirClients();
            scene.runTicks(1);
        }
        scene.runSeconds(1);

        fixture.clients.forEach(CheckedClient::assertHasAllItsChunks);
        assertThat(frames.stream()
                        .flatMap(frame -> frame.getVanishedList().stream())
                        .map(Vanish::getCause))
                .contains(
                        Vanish.Cause.CAUSE_SCOPE,
                        Vanish.Cause.CAUSE_ADMITTED,
                        Vanish.Cause.CAUSE_REMOVED,
                        Vanish.Cause.CAUSE_LEFT);
        assertThat(frames.stream().mapToInt(Frame::getBlockChangesCount).sum()).isPositive();
        assertThat(watchers.get(1).events()).hasSizeGreaterThan(200);
    }

    private void stirWorld() {
        long id = anyEntity();
        scene.post(
                "",
                switch (dice.nextInt(12)) {
                    case 0, 1, 2 ->
                        SpawnCommand.creature(anySpace(), anyOf(List.of("boar", "boar", "ghoul")), anywhere());
                    case 3 -> new SpawnCommand(anySpace(), "", "meat", 2, anywhere(), false, false, 0);
                    case 4 ->
                        new SpawnCommand(
                                "meadow",
                                "hound",
                                "",
                                0,
                                anywhere(),
                                false,
                                false,
                                anyOf(players).actor.id());
                    case 5 -> new RemoveCommand(id);
                    case 6 -> new DamageCommand(id, dice.nextInt(30), 0);
                    case 7 -> new TeleportCommand(id, "", anywhere());
                    case 8 -> new AdmitCommand(id, "inn", 0, new AdmitOptions(false, dice.nextInt(10), 0, false));
                    case 9 ->
                        new SetStateCommand(
                                id,
                                null,
                                null,
                                "n" + dice.nextInt(3),
                                null,
                                null,
                                null,
                                Map.of("k" + dice.nextInt(2), new Bytes(new byte[dice.nextInt(3) * 100])));
                    case 10 -> new SteerCommand(id, anywhere(), 0);
                    default ->
                        new ChangeInventoryCommand(anyOf(players).actor.id(), Map.of("gold", dice.nextInt(3) - 1));
                });
    }

    private void stirClients() {
        int seat = dice.nextInt(players.size());
        var actor = players.get(seat).actor;
        switch (dice.nextInt(18)) {
            case 0, 1, 13 -> actor.send(new SubscribeAction(1 + dice.nextInt(2), dice.nextInt(3)));
            case 2, 3, 4 -> scene.post("", new TeleportCommand(actor.id(), "", anywhere()));
            case 5 -> scene.post("", new TeleportCommand(actor.id(), anySpace(), anywhere()));
            case 6 ->
                scene.post(
                        "",
                        new TeleportCommand(actor.id(), "moor", anywhere()),
                        new TeleportCommand(actor.id(), "meadow", anywhere()));
            case 7 -> actor.send(new TravelAction(anySpace()));
            case 8, 9 ->
                fixture.watch(
                        anyOf(watchers),
                        anySpace(),
                        Box.between(anywhere().cell(), anywhere().cell()),
                        dice.nextInt(2));
            case 10, 11, 16, 17 -> {
                var corner = actor.feet().cell().plus(2, dice.nextInt(4), -dice.nextInt(20));
                var box = Box.between(corner, corner.plus(dice.nextInt(2), dice.nextInt(2), dice.nextInt(3)));
                scene.post(
                        "",
                        new FillCommand(
                                actor.onlinePlayer().space().name(), box, anyOf(List.of("stone", "glass", "air")), ""));
            }
            case 12 -> rejoin(seat);
            default -> actor.moveTo(actor.feet().plus(dice.nextInt(81) - 40, 0, dice.nextInt(81) - 40));
        }
    }

    /** With the old socket closed first, or still open. */
    private void rejoin(int seat) {
        var old = players.get(seat);
        boolean politely = dice.nextBoolean();
        if (politely) {
            fixture.disconnect(old);
        }
        players.set(seat, fixture.join("p" + seat));
        if (!politely) {
            fixture.disconnect(old);
        }
    }

    /** Near the corner of a region, on either side of zero. */
    private Position anywhere() {
        return Position.floorOf(nearBorder(), dice.nextInt(8) == 0 ? 130 : 64, nearBorder());
    }

    private int nearBorder() {
        return (dice.nextInt(5) - 2) * 64 + dice.nextInt(7) - 3;
    }

    private String anySpace() {
        return dice.nextInt(5) == 0 ? "moor" : "meadow";
    }

    private long anyEntity() {
        var all = List.copyOf(scene.systems().entities().all());
        return all.isEmpty() ? 1 : anyOf(all).id();
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }
}
