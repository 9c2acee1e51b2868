package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.box;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.ReservationOutcome;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host that watches the meadow sees each effect by the time it has read the reply. */
class HostCommandsEndToEndTest {
    private static final String COTTAGE = "buildings: {cottage: {space: meadow, door: [-10, 64, 4]}}\n";
    private static final String UNIVERSE = """
            species: {yeti: {homeworld: dungeon}}
            universe:
              size: [40, 40]
              galaxies:
                core: {at: [0, 0], size: [40, 40], tile: {size: [20, 20], system_size: 1, fill: 1}}
            """;

    private static TestServer server;
    private RawClient host;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(folder, MEADOW + COTTAGE);
    }

    @BeforeEach
    void watch() {
        host = server.raw("host", Role.HOST);
        var reply = host.request(
                message("subscribe {space: 'meadow' terrain_radius: 2 watch %s}", box(-20, 60, -20, 20, 70, 20)));
        assertThat(reply.hasFailure()).isFalse();
        assertThat(reply.getResultsList()).isEmpty();
    }

    @AfterEach
    void leave() throws Exception {
        host.close();
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void spawnDamageTeleportAndRemove() {
        long boar = boar();
        assertThat(seen(boar).archetype()).isEqualTo("boar");

        host.run(command("damage {id: %d amount: 3}", boar));
        assertThat(seen(boar).state().getHealth()).isEqualTo(1);
        host.run(command("damage {id: %d amount: -2}", boar));
        assertThat(seen(boar).state().getHealth()).isEqualTo(3);
        host.run(command("teleport {id: %d to %s}", boar, at(-3, 64, -7)));
        assertThat(placeOf(boar)).isEqualTo(new Point(-2.5, 64, -6.5));
        host.run(command("remove {id: %d}", boar));
        assertThat(host.scope().entity(boar)).isEmpty();
    }

    @Test
    void steerEndsInAnArrivalThatAListenerHears() {
        long boar = boar();

        host.batch(command("listen {}"), command("steer {id: %d to %s}", boar, at(4, 64, 3)));

        host.readUpTo(message -> message.getFrame().getEventsList().stream()
                .map(HostEvent::getArrival)
                .anyMatch(arrival -> arrival.getId() == boar && arrival.getReached()));
        assertThat(placeOf(boar)).isEqualTo(new Point(4.5, 64, 3.5));
    }

    @Test
    void promoteMakesACreaturePersistentAndHostsHearThatItIsSaved() {
        long boar = boar();

        long tick = host.batch(command("promote {id: %d}", boar)).getTick();

        assertThat(host.readUpTo(ServerMessage::hasFrame).getFrame().getSavedTick())
                .isGreaterThanOrEqualTo(tick);
        assertThat(server.<Boolean>ask(world -> world.spaces().findEntity(boar).isSaved()))
                .isTrue();
    }

    @Test
    void setStateChangesOnlyWhatIsSet() {
        long boar = boar();

        host.run(command(
                "set_state {id: %d name: 'Boris' activity: 'dance' attributes {key: 'hat' value: 'red'}}", boar));
        host.run(command("set_state {id: %d health: 2}", boar));

        var state = seen(boar).state();
        assertThat(state.getName()).isEqualTo("Boris");
        assertThat(state.getHealth()).isEqualTo(2);
        assertThat(state.getAttributesMap().get("hat").toStringUtf8()).isEqualTo("red");
    }

    @Test
    void theHigherScoreWinsAReservation() {
        String ask = "reservation {action: ACTION_%s holder: %d score: %d key {target: %d slot: 2}}";
        long low = boar();
        long high = boar();
        long prize = boar();

        var contest = host.batch(command(ask, "CLAIM", low, 1, prize), command(ask, "CLAIM", high, 2, prize));

        assertThat(contest.getResultsList())
                .map(Result::getReservation)
                .containsExactly(
                        ReservationOutcome.RESERVATION_OUTCOME_DENIED_OUTSCORED,
                        ReservationOutcome.RESERVATION_OUTCOME_GRANTED);
        assertThat(host.run(command(ask, "RENEW", high, 0, prize)).getReservation())
                .isEqualTo(ReservationOutcome.RESERVATION_OUTCOME_RENEWED);
        assertThat(host.run(command(ask, "RELEASE", high, 0, prize)).getReservation())
                .isEqualTo(ReservationOutcome.RESERVATION_OUTCOME_RELEASED);
    }

    @Test
    void fillAndPutColumnChangeTerrainBelowZeroToo() {
        host.run(command("fill {space: 'meadow' box %s block: 'stone' expect: 'air'}", box(-17, 64, 9, -16, 65, 9)));
        host.run(command("""
                put_column {space: 'meadow' origin {x: -32 z: -16}
                  chunks {origin {x: -32 y: 64 z: -16} palette: ['air', 'stone'] runs: [0, 1, 1, 4095]}}
                """));

        host.readUntil(() ->
                blockAt(-17, 65, 9).equals("stone") && blockAt(-31, 64, -16).equals("stone"));
        assertThat(blockAt(-32, 64, -16)).isEqualTo("air");
    }

    @Test
    void admitTakesACreatureInAndItsTimerLetsItOut() {
        server.player("neighbor"); // No pass runs in a space without a subscriber.
        long boar = boar();

        host.run(command("admit {id: %d building: 'cottage' timer: 16}", boar));

        assertThat(host.scope().entity(boar)).isEmpty();
        host.readUntil(() -> host.scope().entity(boar).isPresent());
        assertThat(placeOf(boar)).isEqualTo(new Point(-9.5, 64, 4.5));
    }

    @Test
    void commandsOnAPlayerReachThem() {
        var ann = server.raw("ann", Role.PLAYER);
        long id = ann.welcome().getPlayer();

        var reply = host.batch(
                command("change_inventory {player: %d deltas {key: 'gold' value: 5}}", id),
                command("set_stats {id: %d stats {armor: 2 fly: true}}", id),
                command("signal {player: %d topic: 'quest' payload: 'done'}", id));

        assertThat(reply.getResults(0).getInventoryMap()).isEqualTo(Map.of("gold", 5));
        Frame frame = ann.readUpTo(message -> message.getFrame().getSignalsCount() > 0)
                .getFrame();
        assertThat(frame.getSignals(0).getPayload().toStringUtf8()).isEqualTo("done");
        assertThat(ann.scope().inventory()).isEqualTo(Map.of("gold", 5));
        assertThat(ann.scope().stats().getArmor()).isEqualTo(2);
        assertThat(ann.scope().stats().getFly()).isTrue();
        assertThat(ann.scope().stats().getSpeed()).isEqualTo(8);
    }

    @Test
    void aSpaceIsCreatedAndDeleted() {
        var spawn = command("spawn {space: 'lair' archetype: 'boar' at %s}", at(0, 20, 0));

        host.run(command("create_space {name: 'lair' template: 'dungeon' seed: 18446744073709551615}"));
        host.run(spawn);
        host.run(command("delete_space {name: 'lair'}"));

        assertThat(host.batch(spawn).getResults(0).getFailure().getCode()).isEqualTo(Code.CODE_NOT_FOUND);
    }

    @Test
    void foundRecordsAHolding(@TempDir Path folder) throws Exception {
        try (var galaxy = TestServer.start(folder, MEADOW + UNIVERSE)) {
            var welcome = galaxy.raw("ann", Role.PLAYER).welcome();
            var founder = galaxy.raw("host", Role.HOST);
            var found = command(
                    "found {player: %d system: '%s'}",
                    welcome.getPlayer(), welcome.getHomeworld().getSystem());

            var reply = founder.batch(found, found, found, found);

            // The homeworld is the first of four.
            assertThat(reply.getResultsList()).map(Result::hasFailure).containsExactly(false, false, false, true);
        }
    }

    @Test
    void eachWrongCommandFailsAloneAndTheRestRun() {
        var reply = host.batch(
                command(""),
                command("listen {after_seq: 1}"),
                command("admit {id: 1}"),
                command("admit {id: 1 building: ''}"),
                command("admit {id: 1 building: 'cottage' timer: 4294967295}"),
                command("spawn {space: 'meadow' archetype: 'boar' at %s}", at(0, 64, 0)));

        assertThat(reply.getResultsList())
                .map(result -> result.getFailure().getCode())
                .containsExactly(
                        Code.CODE_UNSUPPORTED,
                        Code.CODE_NOT_FOUND,
                        Code.CODE_MALFORMED,
                        Code.CODE_MALFORMED,
                        Code.CODE_LIMIT,
                        Code.CODE_UNSPECIFIED);
        assertThat(seen(reply.getResults(5).getId()).archetype()).isEqualTo("boar");
    }

    @Test
    void aRetriedBatchSaysHowItsListenWentThisTime() {
        String batch = "host {key: 'opening' commands {listen {after_seq: %d}}}";
        assertThat(host.request(message(batch, 0)).getResults(0).hasFailure()).isFalse();

        var retry = server.raw("host", Role.HOST).request(message(batch, 1));

        assertThat(retry.getResults(0).getFailure().getCode()).isEqualTo(Code.CODE_NOT_FOUND);
    }

    @Test
    void aBatchWithoutAnIdIsAnsweredOnlyWhenItPassesALimit() {
        host.send(
                message("host {commands {remove {id: 999999}}}"),
                message("host {commands {admit {id: 1 building: 'cottage' timer: 4294967295}}}"));

        assertThat(host.reply(0).getResults(0).getFailure().getCode()).isEqualTo(Code.CODE_LIMIT);
    }

    @Test
    void aHostIsReadOnPastItsShareOfTheInboxWhateverIdsItUses() {
        for (int i = 0; i < 3000; i++) {
            host.send(message("request_id: %d host {}", i % 2 * 77));
        }

        host.batch();

        assertThat(host.received())
                .map(ServerMessage::getReply)
                .filteredOn(reply -> reply.getRequestId() == 77)
                .hasSize(1500);
    }

    @Test
    void aRefusedWatchLeavesTheOldOneAndAnEmptyOneEndsIt() {
        long boar = boar();

        var refused = host.request(message("subscribe {space: 'nowhere' watch %s}", box(0, 0, 0, 1, 1, 1)));
        assertThat(refused.getFailure().getCode()).isEqualTo(Code.CODE_NOT_FOUND);
        assertThat(host.scope().entity(boar)).isPresent();

        host.request(message("subscribe {}"));
        assertThat(host.scope().entities()).isEmpty();
    }

    private long boar() {
        return host.run(command("spawn {space: 'meadow' archetype: 'boar' at %s}", at(3, 64, 3)))
                .getId();
    }

    private Entity seen(long id) {
        return host.scope().entity(id).orElseThrow();
    }

    private Point placeOf(long id) {
        return seen(id).pointAt((double) host.scope().tick());
    }

    private String blockAt(int x, int y, int z) {
        return host.scope().block(new Point(x, y, z).cell()).orElse("");
    }
}
