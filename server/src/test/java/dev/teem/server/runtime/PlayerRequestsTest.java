package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each effect is looked for as soon as its reply has been read, since a tick's frame comes before its replies. */
class PlayerRequestsTest {
    private TestServer server;
    private RawClient host;
    private RawClient ann;
    private long annsId;

    @BeforeEach
    void join(@TempDir Path folder) {
        server = TestServer.start(folder, MEADOW);
        host = server.raw("host", Role.HOST);
        ann = server.raw("ann", Role.PLAYER);
        annsId = ann.welcome().getPlayer();
        succeed("subscribe {terrain_radius: 1}");
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    @Test
    void aRadiusOfZeroMeansThree() {
        long far = spawn("archetype: 'boar'", 3 * 64 + 5);
        succeed("subscribe {radius: 2}");
        assertThat(ann.scope().entity(far)).isEmpty();

        succeed("subscribe {}");

        assertThat(ann.scope().entity(far)).isPresent();
    }

    @Test
    void aViewMovesAndTurnsTheBody() {
        succeed(
                "view {seq: 9 warp_id: %d feet %s yaw: 90 pitch: 10}",
                ann.scope().warp().getId(), at(1, 64, 0));

        var body = ann.scope().entity(annsId).orElseThrow();
        assertThat(ann.scope().viewSeq()).isEqualTo(9);
        assertThat(body.pointAt(ann.scope().tick() + 100.0)).isEqualTo(new Point(1.5, 64, 0.5));
        assertThat(body.motion().getYaw()).isEqualTo(90);
        assertThat(body.motion().getPitch()).isEqualTo(10);
    }

    @Test
    void anAttackKills() {
        long boar = spawn("archetype: 'boar'", 2);

        succeed("attack {target: %d}", boar);

        assertThat(ann.scope().entity(boar).orElseThrow().state().getActivity()).isEqualTo("dead");
    }

    @Test
    void aPickUpFillsTheInventory() {
        succeed("pick_up {drop: %d}", spawn("item: 'apple' count: 3", 2));

        assertThat(ann.scope().inventory()).isEqualTo(Map.of("apple", 3));
    }

    @Test
    void tamingGivesAnOwnerAndAName() {
        long boar = spawn("archetype: 'boar'", 2);
        host.run(command("change_inventory {player: %d deltas {key: 'apple' value: 1}}", annsId));

        succeed("tame {creature: %d name: 'Truffle'}", boar);

        var state = ann.scope().entity(boar).orElseThrow().state();
        assertThat(state.getOwner()).isEqualTo(annsId);
        assertThat(state.getName()).isEqualTo("Truffle");
    }

    @Test
    void aSetBlockChangesTheTerrain() {
        var cell = new Point(2, 64, 1).cell();
        ann.readUntil(() -> ann.scope().block(cell).isPresent());

        succeed("set_block {cell {x: 2 y: 64 z: 1} block: 'stone'}");

        assertThat(ann.scope().block(cell)).contains("stone");
    }

    @Test
    void travelIsAnsweredOnArrival() {
        succeed("travel {space: 'cave'}");

        assertThat(ann.scope().warp().getSpace()).isEqualTo("cave");
    }

    @Test
    void aSignalReachesTheHostsUnderItsTrueSender() {
        host.run(command("listen {}"));

        succeed("signal {player: 999 topic: 'chat' payload: 'hi'}");

        Frame frame = host.readUpTo(
                        message -> message.getFrame().getEventsList().stream().anyMatch(HostEvent::hasSignal))
                .getFrame();
        assertThat(frame.getEventsList())
                .map(HostEvent::getSignal)
                .contains(message("signal {player: %d topic: 'chat' payload: 'hi'}", annsId)
                        .getSignal());
    }

    @Test
    void aWrongRequestFailsAloneAndOneWithoutAnIdGetsNoReply() {
        ann.send(message("attack {target: 12345}"));

        assertThat(ann.request(message("attack {target: 12345}")).getFailure().getCode())
                .isEqualTo(Code.CODE_NOT_FOUND);
        assertThat(ann.received()).filteredOn(ServerMessage::hasReply).hasSize(2);
    }

    private long spawn(String what, int x) {
        return host.run(command("spawn {space: 'meadow' %s at %s}", what, at(x, 64, 0)))
                .getId();
    }

    private void succeed(String request, Object... values) {
        assertThat(ann.request(message(request, values)).getFailure().getMessage())
                .isEmpty();
    }
}
