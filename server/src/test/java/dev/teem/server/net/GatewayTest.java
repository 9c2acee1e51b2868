package dev.teem.server.net;

import static dev.teem.protocol.v1.Failure.Code.CODE_LIMIT;
import static dev.teem.protocol.v1.Failure.Code.CODE_MALFORMED;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAUTHENTICATED;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAVAILABLE;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNSUPPORTED;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.OBSERVER;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.Messages.frame;
import static dev.teem.server.net.Messages.hello;
import static dev.teem.server.net.Messages.padded;
import static dev.teem.server.net.Messages.parse;
import static dev.teem.server.net.Messages.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Pong;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.IdentityProvider;
import dev.teem.server.auth.KeyServer;
import dev.teem.server.net.Inbound.Closed;
import dev.teem.server.net.Inbound.Opened;
import dev.teem.server.net.Inbound.Received;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GatewayTest {
    private Harbor harbor;

    @BeforeEach
    void open() throws IOException {
        harbor = new Harbor(Limits.DEFAULT);
    }

    @AfterEach
    void close() throws IOException {
        harbor.close();
    }

    @ParameterizedTest
    @EnumSource
    void whatIsPipelinedBehindHelloArrivesInOrderAndIsAnsweredAfterWelcome(Framing framing) throws IOException {
        harbor.gateway.publishTick(77);
        Wire wire = harbor.dial(framing);
        wire.send(
                parse("hello { protocol_version: 1 guest_name: 'bo' species: 'elf' }"),
                view(1),
                parse("request_id: 9 ping { nonce: 5 }"),
                view(2));

        var opened = harbor.next(Opened.class);
        assertThat(opened.species()).isEqualTo("elf");
        assertThat(opened.connection().identity()).isEqualTo(new Identity("bo", PLAYER, true));
        assertThat(harbor.next(Received.class).message()).isEqualTo(view(1));
        assertThat(harbor.next(Received.class).message()).isEqualTo(view(2));
        opened.connection().send(Harbor.WELCOME);

        assertThat(wire.read()).isEqualTo(Harbor.WELCOME);
        assertThat(wire.read().getPong())
                .isEqualTo(Pong.newBuilder().setNonce(5).setTick(77).build());
        assertThat(wire.read().getReply())
                .isEqualTo(Reply.newBuilder().setRequestId(9).setTick(77).build());
        wire.close();
        assertThat(harbor.next(Closed.class).connection()).isSameAs(opened.connection());
        assertThat(harbor.gateway.traffic().disconnects(Disconnect.LEFT)).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aHelloWaitingForTheIdentityProviderHoldsUpNobodyAndLosesNothing(Framing framing) throws Exception {
        try (var keys = new KeyServer()) {
            var key = KeyServer.newKey("one");
            keys.publish(key);
            var release = keys.stall();
            try (var provider = IdentityProvider.open(keys.url(), KeyServer.ISSUER, KeyServer.AUDIENCE);
                    var guarded = new Harbor(Limits.DEFAULT, null, provider)) {
                guarded.dial(framing).send(hello(KeyServer.token(key, claims -> claims)), view(1), view(2));
                guarded.join(PLAYER).wire().pingPong();
                release.run();

                assertThat(guarded.next(Opened.class).connection().identity().subject())
                        .isEqualTo("kim");
                assertThat(guarded.next(Received.class).message()).isEqualTo(view(1));
                assertThat(guarded.next(Received.class).message()).isEqualTo(view(2));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWrongHelloGetsItsGoodbyeAndNeverReachesTheTick(Framing framing) throws IOException {
        String tooLong = "x".repeat(65);
        var expected = Map.of(
                "ping {}",
                CODE_UNAUTHENTICATED,
                "hello { protocol_version: 2 guest_name: 'bo' }",
                CODE_UNSUPPORTED,
                "hello { protocol_version: 1 }",
                CODE_UNAUTHENTICATED,
                "hello { protocol_version: 1 token: 'a.b.c' guest_name: 'bo' }",
                CODE_UNAUTHENTICATED,
                "hello { protocol_version: 1 guest_name: '" + tooLong + "' }",
                CODE_LIMIT,
                "hello { protocol_version: 1 guest_name: 'bo' species: '" + tooLong + "' }",
                CODE_LIMIT);
        for (var row : expected.entrySet()) {
            Wire wire = harbor.dial(framing);
            wire.send(parse(row.getKey()), view(1));
            assertThat(wire.goodbye().getCode()).as(row.getKey()).isEqualTo(row.getValue());
        }
        assertThat(harbor.news()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aMessageMayArriveAByteAtATime(Framing framing) throws IOException {
        Wire wire = harbor.join(PLAYER, framing).wire();
        ClientMessage message = padded(view(3), 200);
        for (byte[] part : List.of(wire.prefix(200), message.toByteArray())) {
            for (byte next : part) {
                wire.write(new byte[] {next});
                harbor.settle();
            }
        }
        assertThat(harbor.next(Received.class).message()).isEqualTo(view(3));
    }

    @ParameterizedTest
    @EnumSource
    void randomBytesCloseOnlyTheirOwnConnection(Framing framing) throws IOException {
        var bystander = harbor.join(PLAYER);
        var random = new Random(7);
        for (int round = 0; round < 40; round++) {
            Wire wire = harbor.join(HOST, framing).wire();
            byte[] noise = new byte[round % 2 == 0 ? 100 : 5000];
            random.nextBytes(noise);
            wire.write(wire.prefix(noise.length));
            wire.write(noise);
            assertThat(wire.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
            harbor.next(Closed.class);
        }
        bystander.wire().pingPong();
    }

    @Test
    void anEndlessLengthPrefixIsMalformed() throws IOException {
        Wire wire = harbor.dial(Framing.TCP);
        byte[] prefix = new byte[11];
        Arrays.fill(prefix, (byte) 0x80);
        wire.write(prefix);
        assertThat(wire.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
    }

    @Test
    void aWebSocketMayFragmentPingAndClose() throws IOException {
        Wire wire = harbor.join(PLAYER, Framing.WEB_SOCKET).wire();
        byte[] message = view(4).toByteArray();
        wire.write(Wire.frameHeader(0x02, 2));
        wire.write(Arrays.copyOf(message, 2));
        wire.write(Wire.frameHeader(0x89, 1));
        wire.write(new byte[] {7});
        wire.write(Wire.frameHeader(0x80, message.length - 2));
        wire.write(Arrays.copyOfRange(message, 2, message.length));
        wire.write(Wire.frameHeader(0x88, 0));

        assertThat(wire.readFrame(0x8A)).containsExactly(7);
        assertThat(wire.readFrame(0x88)).containsExactly(0x03, 0xE8);
        assertThat(harbor.next(Received.class).message()).isEqualTo(view(4));
        harbor.next(Closed.class);
    }

    @Test
    void textUnmaskedAndStrayFramesAreMalformed() throws IOException {
        for (byte[] frame :
                List.of(Wire.frameHeader(0x81, 0), new byte[] {(byte) 0x82, 0}, Wire.frameHeader(0x80, 0))) {
            Wire wire = harbor.dial(Framing.WEB_SOCKET);
            wire.write(frame);
            assertThat(wire.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
        }
    }

    @Test
    void plainHttpOnTheWebSocketPortIsToldToUpgrade() throws IOException {
        try (var socket = new Socket(harbor.webSocket.getAddress(), harbor.webSocket.getPort())) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            assertThat(socket.getInputStream())
                    .asString(StandardCharsets.US_ASCII)
                    .startsWith("HTTP/1.1 426");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFrameIsAHeaderAndSharedBytesOfAnyLength(Framing framing) throws IOException {
        var clients = List.of(harbor.join(PLAYER, framing), harbor.join(OBSERVER, framing));
        var frames = IntStream.concat(IntStream.range(110, 125), IntStream.range(65_515, 65_530))
                .mapToObj(bytes -> frame(bytes, bytes))
                .toList();
        long before = harbor.gateway.traffic().sentBytes();
        for (ServerMessage frame : frames) {
            byte[] shared = frame.getFrame().toByteArray();
            for (var client : clients) {
                harbor.outbox.begin(client.connection(), frame.getSerializedSize());
                harbor.outbox.appendVarint(ServerMessage.FRAME_FIELD_NUMBER << 3 | 2);
                harbor.outbox.appendVarint(shared.length);
                harbor.outbox.append(shared, 0, 3);
                harbor.outbox.append(shared, 3, shared.length - 3);
            }
        }
        harbor.outbox.flush();

        for (var client : clients) {
            for (ServerMessage frame : frames) {
                assertThat(client.wire().read()).isEqualTo(frame);
            }
            Harbor.until(() -> client.connection().unsentBytes() == 0);
        }
        long payload =
                2L * frames.stream().mapToInt(ServerMessage::getSerializedSize).sum();
        assertThat(harbor.gateway.traffic().sentBytes() - before).isBetween(payload + 60, payload + 600);
    }

    @Test
    void aMessageShorterThanItsStatedLengthNeverLeaves() throws IOException {
        harbor.outbox.begin(harbor.join(PLAYER).connection(), 5);
        harbor.outbox.appendVarint(1);
        assertThatThrownBy(harbor.outbox::flush).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aGoodbyeFollowsWhatIsStillInTheOutbox(Framing framing) throws IOException {
        var client = harbor.join(PLAYER, framing);
        harbor.outbox.send(client.connection(), frame(1, 2 << 20));
        client.connection().close(Failures.of(Failure.Code.CODE_REPLACED, "again"));
        harbor.outbox.send(client.connection(), frame(2, 0));
        harbor.outbox.flush();

        assertThat(client.wire().read().getFrame().getTick()).isOne();
        assertThat(client.wire().goodbye().getMessage()).isEqualTo("again");
        harbor.next(Closed.class);
        assertThat(harbor.gateway.traffic().disconnects(Disconnect.REPLACED)).isOne();
    }

    @Test
    void aCrowdLargeEnoughToMakeTheLoopNapIsServed() throws IOException {
        var crowd = new ArrayList<Harbor.Client>();
        for (int i = 0; i < 80; i++) {
            crowd.add(harbor.join(PLAYER));
        }
        for (var client : crowd) {
            client.wire().send(view(1));
            harbor.outbox.send(client.connection(), frame(client.connection().id(), 0));
        }
        harbor.outbox.flush();

        for (var client : crowd) {
            assertThat(client.wire().read().getFrame().getTick())
                    .isEqualTo(client.connection().id());
        }
        Harbor.until(() -> harbor.news().size() == 80);
    }

    @Test
    void stoppingSaysGoodbyeAndDoesNotWaitForAStalledClient() throws IOException {
        var stalled = harbor.join(PLAYER);
        var reading = harbor.join(PLAYER, Framing.WEB_SOCKET);
        stalled.connection().send(frame(1, 16 << 20));

        harbor.gateway.close();

        assertThat(reading.wire().goodbye().getCode()).isEqualTo(CODE_UNAVAILABLE);
        assertThat(stalled.connection().session.channel.isOpen()).isFalse();
        assertThat(harbor.news()).hasSize(2).hasOnlyElementsOfType(Closed.class);
        assertThat(harbor.gateway.traffic().connections()).isZero();
    }

    @Test
    void aPortInUseIsOneLine() {
        int port = harbor.tcp.getPort();
        assertThatThrownBy(() -> harbor.gateway.listenWebSocket("127.0.0.1", port))
                .hasMessage("cannot open the WebSocket port 127.0.0.1:" + port + ": it is already in use");
    }

    @Test
    void aWebSocketsCloseRepeatsTheGoodbyeCutAtAWholeCharacter() throws IOException {
        var client = harbor.join(PLAYER, Framing.WEB_SOCKET);

        client.connection().close(Failures.of(Failure.Code.CODE_REPLACED, "é".repeat(100)));

        assertThat(client.wire().goodbye().getCode()).isEqualTo(Failure.Code.CODE_REPLACED);
        assertThat(client.wire().closeReason).isEqualTo("é".repeat(61));
    }

    @Test
    void aWebSocketMayBringLargeCookies() throws IOException {
        try (var wire = new Wire(new Socket(), harbor.webSocket, Framing.WEB_SOCKET, "c".repeat(30_000))) {
            harbor.join(PLAYER, wire).wire().pingPong();
        }
        for (String tooMuch : new String[] {"c".repeat(33_000), "c" + "\na: b".repeat(200)}) {
            try (var socket = new Socket()) {
                assertThatThrownBy(() -> new Wire(socket, harbor.webSocket, Framing.WEB_SOCKET, tooMuch))
                        .hasMessageContaining("HTTP/1.1 431");
            }
        }
    }

    @Test
    void aHelloIsToldToTryAgainWhileTheIdentityProviderIsDown() throws Exception {
        try (var keys = new KeyServer();
                var provider = IdentityProvider.open(keys.url(), KeyServer.ISSUER, KeyServer.AUDIENCE);
                var guarded = new Harbor(Limits.DEFAULT, null, provider)) {
            Wire wire = guarded.dial(Framing.TCP);

            wire.send(hello(KeyServer.token(KeyServer.newKey("one"), claims -> claims)));

            assertThat(wire.goodbye().getCode()).isEqualTo(Failure.Code.CODE_UNAVAILABLE);
        }
    }
}
