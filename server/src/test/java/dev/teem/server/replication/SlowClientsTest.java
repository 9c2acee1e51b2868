package dev.teem.server.replication;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Signal;
import dev.teem.server.net.transport.GatewayLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SlowClientsTest {
    private static final int BEHIND_BYTES = 256 << 10;

    private final ReplicationFixture fixture = new ReplicationFixture(
            GatewayLimits.DEFAULT.with(new GatewayLimits.Output(BEHIND_BYTES, Duration.ofMinutes(5), 256L << 20)));
    private final Scene scene = fixture.scene;
    private final List<Entity> posts = new ArrayList<>();

    @AfterEach
    void close() {
        fixture.close();
    }

    /** About 60 KB of news for whoever is near. */
    private void runLoudTick() {
        while (posts.size() < 20) {
            posts.add(scene.spawn("post", at(posts.size(), 5)));
        }
        var noise = Map.of("noise", new Bytes(new byte[3000 + (int) scene.now() % 2]));
        posts.forEach(
                post -> scene.post("", new SetStateCommand(post.id(), null, null, null, null, null, null, noise)));
        scene.runTicks(1);
    }

    private void stall(CheckedClient client) {
        client.reads = false;
        for (int tick = 0; !client.connection.isBehind() && client.connection.isOpen(); tick++) {
            assertThat(tick).isLessThan(1000);
            runLoudTick();
        }
    }

    private CheckedClient stalledPlayer() {
        var ann = fixture.join("ann");
        ann.actor.send(new SubscribeAction(1, 1));
        stall(ann);
        return ann;
    }

    private static Failure goodbyeOf(CheckedClient client) {
        ServerMessage message;
        do {
            message = client.read();
        } while (!message.hasGoodbye());
        return message.getGoodbye().getFailure();
    }

    @Test
    void aClientThatStopsReadingIsSkippedAndThenStartsOver() {
        var bob = fixture.join("bob");
        bob.actor.subscribe(1);
        var ann = stalledPlayer();

        scene.post(
                "",
                new SignalCommand(new Signal(ann.actor.id(), "kept", Bytes.EMPTY)),
                new ChangeInventoryCommand(ann.actor.id(), Map.of("gold", 5)));
        long stalledTick = scene.now();
        for (int tick = 0; tick < 40; tick++) {
            ann.actor.look(tick);
            runLoudTick();
            assertThat(ann.connection.unsentBytes()).isLessThan(2 * BEHIND_BYTES);
            assertThat(bob.frame().getChangesCount()).isEqualTo(20);
        }

        while (ann.copy.tick() < stalledTick) {
            ann.read();
        }
        await().until(() -> !ann.connection.isBehind());
        ann.reads = true;
        scene.runTicks(1);

        assertThat(ann.frame().getReset()).isTrue();
        assertThat(ann.frame().getInventoryMap()).isEqualTo(Map.of("gold", 5));
        assertThat(ann.frame().getSignalsList()).extracting("topic").containsExactly("kept");
        ann.assertHasAllItsChunks();
    }

    @Test
    void signalsDoNotPileUpWithoutEnd() {
        var ann = stalledPlayer();

        for (int i = 0; i <= 1024; i++) {
            scene.post("", new SignalCommand(new Signal(ann.actor.id(), "spam", Bytes.EMPTY)));
        }
        scene.runTicks(5);

        assertThat(ann.connection.isOpen()).isFalse();
        assertThat(goodbyeOf(ann).getMessage()).contains("1024 signals");
    }

    @Test
    void aListeningHostThatFallsBehindMissesNoEvent() {
        var host = fixture.connectAs(Role.HOST);
        fixture.replication.listen(host.connection, 0);
        fixture.watch(host, "meadow", Boxes.around(at(0, 0).cell(), 30), 0);
        stall(host);
        long stalledTick = scene.now();

        var boar = scene.spawn("boar", at(3, 3));
        while (host.copy.tick() < stalledTick) {
            host.read();
        }
        await().until(() -> !host.connection.isBehind());
        host.reads = true;
        scene.runTicks(1);

        assertThat(host.frame().getReset()).isTrue();
        assertThat(host.events()).anyMatch(event -> event.getAppeared().getId() == boar.id());
    }

    @Test
    void theSignalsOfAllSlowClientsAreBoundedInBytes() {
        var players = List.of(fixture.join("ann"), fixture.join("bob"), fixture.join("cy"));
        players.forEach(player -> player.actor.subscribe(1));
        players.forEach(player -> player.reads = false);
        players.forEach(this::stall);

        int count = 700;
        for (var player : players) {
            var signal = new SignalCommand(new Signal(player.actor.id(), "spam", new Bytes(new byte[4096])));
            scene.batch(Collections.nCopies(count, signal).toArray(SignalCommand[]::new));
            count += 100;
        }
        scene.runTicks(1);

        assertThat(players).extracting(player -> player.connection.isOpen()).containsExactly(true, true, false);
        assertThat(goodbyeOf(players.get(2)).getMessage()).contains("8 MiB");
    }
}
