package dev.teem.server.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Actor;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.runtime.Text;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventQuotaTest {
    private static final ClientMessage LOUD = Text.message("signal {topic: 'flood' payload: '%s'}", "x".repeat(4000))
            .build();
    private static final ClientMessage QUIET = Text.message("signal {topic: 'chat' payload: '%s'}", "x".repeat(200))
            .build();

    private final Theater theater = new Theater();
    private final Scene scene = theater.scene;
    private final HostEvents events = theater.replication.hostEvents();

    @AfterEach
    void close() {
        theater.close();
    }

    private boolean signal(Actor player, ClientMessage message) {
        boolean admitted = events.admit(player.visit().player(), message) == null;
        if (admitted) {
            var signal = message.getSignal();
            player.send(new Act.Tell(
                    signal.getTopic(), new Bytes(signal.getPayload().toByteArray())));
        }
        return admitted;
    }

    @Test
    void aHostResumesAfterThirtyPlayersHaveFloodedForFiveMinutes() {
        var flooders =
                IntStream.range(0, 30).mapToObj(i -> scene.join("flooder" + i)).toList();
        var ann = scene.join("ann");
        var host = theater.enter(Role.HOST);
        theater.replication.listen(host.connection, 0);
        scene.runTicks(1);
        long lastSeq = host.events().get(30).getSeq();
        theater.hangUp(host);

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

        assertThat(theater.replication.listen(theater.enter(Role.HOST).connection, lastSeq))
                .isNull();
    }

    @Test
    void editsTravelsAndJoinsCountTooOnceAHostHasListened() {
        var edit = Text.message("set_block {cell {} block: 'stone'}").build();
        var travel = Text.message("travel {space: 'moor'}").build();
        var builder = scene.join("builder").visit().player();
        var traveler = scene.join("traveler").visit().player();
        var joiner = scene.join("joiner").visit().player();
        assertThat(IntStream.range(0, 10_000)).allMatch(i -> events.admit(builder, edit) == null);

        theater.replication.listen(theater.enter(Role.HOST).connection, 0);
        for (int i = 0; i < 10_000; i++) {
            events.admit(builder, edit);
            events.admit(traveler, travel);
            events.chargeJoin(joiner);
        }

        assertThat(events.admit(builder, edit)).isNotNull();
        assertThat(events.admit(traveler, travel)).isNotNull();
        assertThat(events.checkJoin(joiner.account())).isNotNull();
        scene.runSeconds(10);
        assertThat(events.admit(builder, edit)).isNull();
    }
}
