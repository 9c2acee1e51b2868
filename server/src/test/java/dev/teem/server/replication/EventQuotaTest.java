package dev.teem.server.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.action.SignalAction;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.runtime.MessageText;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventQuotaTest {
    private static final ClientMessage LOUD = MessageText.message(
                    "signal {topic: 'flood' payload: '%s'}", "x".repeat(4000))
            .build();
    private static final ClientMessage QUIET = MessageText.message(
                    "signal {topic: 'chat' payload: '%s'}", "x".repeat(200))
            .build();

    private final ReplicationFixture fixture = new ReplicationFixture();
    private final Scene scene = fixture.scene;
    private final HostEvents events = fixture.replication.hostEvents();

    @AfterEach
    void close() {
        fixture.close();
    }

    private boolean signal(ScenePlayer player, ClientMessage message) {
        boolean admitted = events.tryCharge(player.onlinePlayer().player(), message) == null;
        if (admitted) {
            var signal = message.getSignal();
            player.send(new SignalAction(
                    signal.getTopic(), new Bytes(signal.getPayload().toByteArray())));
        }
        return admitted;
    }

    @Test
    void aHostResumesAfterThirtyPlayersHaveFloodedForFiveMinutes() {
        var flooders =
                IntStream.range(0, 30).mapToObj(i -> scene.join("flooder" + i)).toList();
        var ann = scene.join("ann");
        var host = fixture.connectAs(Role.HOST);
        fixture.replication.listen(host.connection, 0);
        scene.runTicks(1);
        long lastSeq = host.events().get(30).getSeq();
        fixture.disconnect(host);

        for (int second = 0; second < 300; second++) {
            for (var flooder : flooders) {
                for (int i = 0; i < 100; i++) {
                    signal(flooder, LOUD);
                }
            }
            assertThat(signal(ann, QUIET))
                    .as("Ann's signal in second %d", second)
                    .isTrue();
            scene.runSeconds(1);
        }

        assertThat(fixture.replication.listen(fixture.connectAs(Role.HOST).connection, lastSeq))
                .isNull();
    }

    @Test
    void editsTravelsAndJoinsCountTooOnceAHostHasListened() {
        var edit = MessageText.message("set_block {cell {} block: 'stone'}").build();
        var travel = MessageText.message("travel {space: 'moor'}").build();
        var builder = scene.join("builder").onlinePlayer().player();
        var traveler = scene.join("traveler").onlinePlayer().player();
        var joiner = scene.join("joiner").onlinePlayer().player();
        assertThat(IntStream.range(0, 10_000)).allMatch(i -> events.tryCharge(builder, edit) == null);

        fixture.replication.listen(fixture.connectAs(Role.HOST).connection, 0);
        for (int i = 0; i < 10_000; i++) {
            events.tryCharge(builder, edit);
            events.tryCharge(traveler, travel);
            events.chargeJoin(joiner);
        }

        assertThat(events.tryCharge(builder, edit).code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(events.tryCharge(traveler, travel).code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(events.checkJoin(joiner.account()).code()).isEqualTo(Refusal.Code.LIMIT);
        scene.runSeconds(10);
        assertThat(events.tryCharge(builder, edit)).isNull();
    }
}
