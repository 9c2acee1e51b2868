package dev.teem.server.net.transport;

import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.parse;
import static dev.teem.server.net.transport.SampleMessages.ping;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.net.transport.Inbound.Received;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reaches the tick and what is refused first. In the tables, {@code *65} stands for that many characters. */
class RequestValidatorTest {
    private static GatewayFixture fixture;
    private static final Map<Role, RawSocket> rawSockets = new EnumMap<>(Role.class);

    @BeforeAll
    static void open() throws IOException {
        fixture = new GatewayFixture(GatewayLimits.DEFAULT);
        for (Role role : Role.values()) {
            rawSockets.put(role, fixture.join(role).rawSocket());
        }
    }

    @AfterAll
    static void close() throws IOException {
        fixture.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            subscribe {}                                     | player observer host admin
            subscribe { space: "a" watch { min {} max {} } } | observer host admin
            view { feet {} }                                 | player
            attack {}                                        | player
            pick_up {}                                       | player
            tame {}                                          | player
            set_block { cell {} block: "air" }               | player
            travel { space: "a" }                            | player
            signal {}                                        | player
            host { commands { listen {} } }                  | host admin
            """)
    void eachRequestIsForItsRolesOnly(String request, String roles) throws IOException {
        for (Role role : Role.values()) {
            assertThat(outcome(role, expand(request)))
                    .as(role.label())
                    .isEqualTo(roles.contains(role.label()) ? "ok" : "FORBIDDEN");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PLAYER   | UNSUPPORTED | ''
            PLAYER   | REFUSED     | hello { protocol_version: 1 }
            PLAYER   | ok          | subscribe { radius: 3 terrain_radius: 12 }
            PLAYER   | LIMIT       | subscribe { radius: 4 }
            PLAYER   | LIMIT       | subscribe { radius: 4294967295 }
            PLAYER   | LIMIT       | subscribe { terrain_radius: 13 }
            PLAYER   | ok          | view { feet { x: 1024000000 y: -1024000000 } yaw: -1e30 cone: 360 }
            PLAYER   | LIMIT       | view { feet { x: 1024000001 } }
            PLAYER   | LIMIT       | view { feet { z: -2147483648 } }
            PLAYER   | LIMIT       | view { feet {} yaw: nan }
            PLAYER   | LIMIT       | view { feet {} pitch: -inf }
            PLAYER   | LIMIT       | view { feet {} cone: nan }
            PLAYER   | LIMIT       | view { feet {} cone: 361 }
            PLAYER   | MALFORMED   | view {}
            PLAYER   | ok          | set_block { cell { y: -4000000 } block: "*64" }
            PLAYER   | LIMIT       | set_block { cell { y: -4000001 } block: "air" }
            PLAYER   | MALFORMED   | set_block { block: "air" }
            PLAYER   | ok          | tame { name: "*64" }
            PLAYER   | LIMIT       | tame { name: "*65" }
            PLAYER   | LIMIT       | travel { space: "*65" }
            PLAYER   | ok          | signal { topic: "*64" payload: "*4096" }
            PLAYER   | LIMIT       | signal { payload: "*4097" }
            PLAYER   | LIMIT       | signal { topic: "*65" }
            OBSERVER | ok          | subscribe { watch { min {} max { x: 1023 y: 1023 z: 1023 } } }
            OBSERVER | LIMIT       | subscribe { watch { min { x: -1 } max { x: 1023 y: 1023 z: 1023 } } }
            OBSERVER | MALFORMED   | subscribe { watch { min { y: 1 } max {} } }
            OBSERVER | MALFORMED   | subscribe { space: "a" }
            HOST     | ok          | host { key: "*256" }
            HOST     | LIMIT       | host { key: "*257" }
            """)
    void aWrongRequestFailsAndTheConnectionLives(Role role, String expected, String request) throws IOException {
        assertThat(outcome(role, expand(request))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNSUPPORTED | ''
            ok          | spawn { archetype: "wolf" at {} }
            MALFORMED   | spawn { archetype: "wolf" }
            MALFORMED   | spawn { archetype: "wolf" item: "bone" at {} }
            LIMIT       | spawn { item: "bone" at {} count: 2147483648 }
            LIMIT       | damage { amount: -2147483648 }
            ok          | steer { id: 1 }
            LIMIT       | steer { to { x: 2147483647 } }
            MALFORMED   | teleport { id: 1 }
            ok          | set_state { attributes { key: "k" value: "*4095" } }
            LIMIT       | set_state { attributes { key: "k" value: "*4096" } }
            LIMIT       | set_state { name: "*65" }
            ok          | reservation { action: ACTION_CLAIM key { target: 1 } }
            MALFORMED   | reservation { key {} }
            MALFORMED   | reservation { action: ACTION_CLAIM }
            UNSUPPORTED | reservation { action: 9 key {} }
            LIMIT       | reservation { action: ACTION_CLAIM key { cell { z: 4000001 } } }
            MALFORMED   | fill { block: "air" }
            MALFORMED   | fill { block: "air" box { min { z: 1 } max {} } }
            LIMIT       | fill { block: "air" box { min { x: -2147483648 } max { x: 2147483647 } } }
            ok          | put_column { origin { x: -16 } chunks { origin { x: -16 } palette: "a" runs: [0, 4096] } }
            MALFORMED   | put_column { origin { x: 8 } }
            MALFORMED   | put_column { origin {} chunks { origin { x: 16 } palette: "a" runs: [0, 4096] } }
            MALFORMED   | put_column { origin {} chunks { origin { y: 1 } palette: "a" runs: [0, 4096] } }
            MALFORMED   | put_column { origin {} chunks { origin {} palette: "a" runs: [0, 4095] } }
            MALFORMED   | put_column { origin {} chunks { origin {} palette: "a" runs: [1, 4096] } }
            MALFORMED   | put_column { origin {} chunks { origin {} palette: "a" runs: [0, 4096, 0] } }
            MALFORMED   | put_column { origin {} chunks { origin {} palette: "a" runs: [0, 4294967295, 0, 4097] } }
            MALFORMED   | admit { id: 1 }
            LIMIT       | admit { carrier: 1 timer: 4294967295 }
            LIMIT       | signal { payload: "*4097" }
            LIMIT       | change_inventory { deltas { key: "bone" value: -2147483648 } }
            ok          | set_stats { stats { speed: 2000 } }
            LIMIT       | set_stats { stats { speed: inf } }
            LIMIT       | set_stats { stats { speed: nan } }
            LIMIT       | set_stats { stats { reach: -1 } }
            LIMIT       | create_space { name: "*65" template: "a" }
            MALFORMED   | delete_space {}
            """)
    void aWrongCommandFailsAlone(String expected, String command) throws IOException {
        rawSockets.get(HOST).send(expand("host { commands { listen {} } commands { " + command + " } }"));

        Received batch = fixture.next(Received.class);
        assertThat(batch.commandFailures()).doesNotContainKey(0);
        assertThat(
                        batch.commandFailures().containsKey(1)
                                ? code(batch.commandFailures().get(1))
                                : "ok")
                .isEqualTo(expected);
    }

    @Test
    void aBatchHoldsTenThousandCommands() throws IOException {
        String command = "commands { listen {} }";
        assertThat(outcome(HOST, parse("host {" + command.repeat(10_000) + "}")))
                .isEqualTo("ok");
        assertThat(outcome(HOST, parse("host {" + command.repeat(10_001) + "}")))
                .isEqualTo("LIMIT");
        assertThat(outcome(PLAYER, parse("host {" + command.repeat(10_001) + "}")))
                .isEqualTo("FORBIDDEN");
    }

    @Test
    void fillsAndColumnsShareABatchsEditedCells() throws IOException {
        String most = "commands { fill { block: 'a' box { min {} max { x: 63 y: 254 z: 63 } } } }";
        String chunk = "commands { put_column { origin {} chunks { origin {} palette: 'a' runs: [0, 4096] } } }";
        String cell = "commands { fill { block: 'a' box { min {} max {} } } }";
        String everything = """
                commands { fill { block: 'a' box {
                  min { x: -4000000 y: -4000000 z: -4000000 } max { x: 4000000 y: 4000000 z: 4000000 } } } }""";
        assertThat(outcome(HOST, parse("host {" + most + chunk + "}"))).isEqualTo("ok");
        assertThat(outcome(HOST, parse("host {" + most + chunk + cell + "}"))).isEqualTo("LIMIT");
        assertThat(outcome(HOST, parse("host {" + everything + "}"))).isEqualTo("LIMIT");
    }

    @Test
    void withoutARequestIdOnlyALimitIsAnswered() throws IOException {
        RawSocket rawSocket = rawSockets.get(PLAYER);
        rawSocket.send(parse("host {}"), parse("view {}"), parse("subscribe { radius: 4 }"));

        assertThat(rawSocket.read().getReply().getFailure().getMessage()).isEqualTo("radius is over the limit of 3");
        rawSocket.pingPong();
        assertThat(fixture.pendingInbound()).isEmpty();
    }

    private static ClientMessage expand(String text) {
        return parse(Pattern.compile("\\*(\\d+)")
                .matcher(text)
                .replaceAll(count -> "x".repeat(Integer.parseInt(count.group(1)))));
    }

    /** "ok" if the request reached the tick, else the code of its Reply. */
    private static String outcome(Role role, ClientMessage request) throws IOException {
        RawSocket rawSocket = rawSockets.get(role);
        rawSocket.send(request.toBuilder().setRequestId(8).build(), ping(1));
        ServerMessage answer = rawSocket.read();
        if (answer.hasPong()) {
            fixture.next(Received.class).finish();
            return "ok";
        }
        assertThat(rawSocket.read().hasPong()).isTrue();
        assertThat(answer.getReply().getRequestId()).isEqualTo(8);
        assertThat(fixture.pendingInbound()).isEmpty();
        return code(answer.getReply().getFailure());
    }

    private static String code(Failure failure) {
        return failure.getCode().name().replace("CODE_", "");
    }
}
