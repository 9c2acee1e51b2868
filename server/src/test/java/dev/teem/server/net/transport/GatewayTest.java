package dev.teem.server.net.transport;

import static dev.teem.protocol.v1.Failure.Code.CODE_LIMIT;
import static dev.teem.protocol.v1.Failure.Code.CODE_MALFORMED;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAUTHENTICATED;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAVAILABLE;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNSUPPORTED;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.OBSERVER;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.frame;
import static dev.teem.server.net.transport.SampleMessages.hello;
import static dev.teem.server.net.transport.SampleMessages.padded;
import static dev.teem.server.net.transport.SampleMessages.parse;
import static dev.teem.server.net.transport.SampleMessages.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Pong;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.IdentityProvider;
import dev.teem.server.auth.JwksServer;
import dev.teem.server.net.transport.Inbound.Closed;
import dev.teem.server.net.transport.Inbound.Opened;
import dev.teem.server.net.transport.Inbound.Received;
import dev.teem.server.net.validation.Failures;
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
    private GatewayFixture fixture;

    @BeforeEach
    void open() throws IOException {
        fixture = new GatewayFixture(GatewayLimits.DEFAULT);
    }

    @AfterEach
    void close() throws IOException {
        fixture.close();
    }

    @ParameterizedTest
    @EnumSource
    void whatIsPipelinedBehindHelloArrivesInOrderAndIsAnsweredAfterWelcome(Framing framing) throws IOException {
        fixture.gateway.publishTick(77);
        RawSocket rawSocket = fixture.connect(framing);
        rawSocket.send(
                parse("hello { protocol_version: 1 guest_name: 'bo' species: 'elf' }"),
                view(1),
                parse("request_id: 9 ping { nonce: 5 }"),
                view(2));

        var opened = fixture.next(Opened.class);
        assertThat(opened.species()).isEqualTo("elf");
        assertThat(opened.connection().identity()).isEqualTo(new Identity("bo", PLAYER, true));
        assertThat(fixture.next(Received.class).message()).isEqualTo(view(1));
        assertThat(fixture.next(Received.class).message()).isEqualTo(view(2));
        opened.connection().send(GatewayFixture.WELCOME);

        assertThat(rawSocket.read()).isEqualTo(GatewayFixture.WELCOME);
        assertThat(rawSocket.read().getPong())
                .isEqualTo(Pong.newBuilder().setNonce(5).setTick(77).build());
        assertThat(rawSocket.read().getReply())
                .isEqualTo(Reply.newBuilder().setRequestId(9).setTick(77).build());
        rawSocket.close();
        assertThat(fixture.next(Closed.class).connection()).isSameAs(opened.connection());
        assertThat(fixture.gateway.stats().disconnects(Disconnect.LEFT)).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aHelloWaitingForTheIdentityProviderHoldsUpNobodyAndLosesNothing(Framing framing) throws Exception {
        try (var keys = new JwksServer()) {
            var key = JwksServer.newKey("one");
            keys.publish(key);
            var release = keys.stall();
            try (var provider = IdentityProvider.open(keys.url(), JwksServer.ISSUER, JwksServer.AUDIENCE);
                    var guarded = new GatewayFixture(GatewayLimits.DEFAULT, null, provider)) {
                guarded.connect(framing).send(hello(JwksServer.token(key, claims -> claims)), view(1), view(2));
                guarded.join(PLAYER).rawSocket().pingPong();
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
            RawSocket rawSocket = fixture.connect(framing);
            rawSocket.send(parse(row.getKey()), view(1));
            assertThat(rawSocket.goodbye().getCode()).as(row.getKey()).isEqualTo(row.getValue());
        }
        assertThat(fixture.pendingInbound()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aMessageMayArriveAByteAtATime(Framing framing) throws IOException {
        RawSocket rawSocket = fixture.join(PLAYER, framing).rawSocket();
        ClientMessage message = padded(view(3), 200);
        for (byte[] part : List.of(rawSocket.prefix(200), message.toByteArray())) {
            for (byte next : part) {
                rawSocket.write(new byte[] {next});
                fixture.awaitEventLoops();
            }
        }
        assertThat(fixture.next(Received.class).message()).isEqualTo(view(3));
    }

    @ParameterizedTest
    @EnumSource
    void randomBytesCloseOnlyTheirOwnConnection(Framing framing) throws IOException {
        var bystander = fixture.join(PLAYER);
        var random = new Random(7);
        for (int round = 0; round < 40; round++) {
            RawSocket rawSocket = fixture.join(HOST, framing).rawSocket();
            byte[] noise = new byte[round % 2 == 0 ? 100 : 5000];
            random.nextBytes(noise);
            rawSocket.write(rawSocket.prefix(noise.length));
            rawSocket.write(noise);
            assertThat(rawSocket.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
            fixture.next(Closed.class);
        }
        bystander.rawSocket().pingPong();
    }

    @Test
    void anEndlessLengthPrefixIsMalformed() throws IOException {
        RawSocket rawSocket = fixture.connect(Framing.TCP);
        byte[] prefix = new byte[11];
        Arrays.fill(prefix, (byte) 0x80);
        rawSocket.write(prefix);
        assertThat(rawSocket.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
    }

    @Test
    void aWebSocketMayFragmentPingAndClose() throws IOException {
        RawSocket rawSocket = fixture.join(PLAYER, Framing.WEB_SOCKET).rawSocket();
        byte[] message = view(4).toByteArray();
        rawSocket.write(RawSocket.frameHeader(0x02, 2));
        rawSocket.write(Arrays.copyOf(message, 2));
        rawSocket.write(RawSocket.frameHeader(0x89, 1));
        rawSocket.write(new byte[] {7});
        rawSocket.write(RawSocket.frameHeader(0x80, message.length - 2));
        rawSocket.write(Arrays.copyOfRange(message, 2, message.length));
        rawSocket.write(RawSocket.frameHeader(0x88, 0));

        assertThat(rawSocket.readFrame(0x8A)).containsExactly(7);
        assertThat(rawSocket.readFrame(0x88)).containsExactly(0x03, 0xE8);
        assertThat(fixture.next(Received.class).message()).isEqualTo(view(4));
        fixture.next(Closed.class);
    }

    @Test
    void textUnmaskedAndStrayFramesAreMalformed() throws IOException {
        for (byte[] frame :
                List.of(RawSocket.frameHeader(0x81, 0), new byte[] {(byte) 0x82, 0}, RawSocket.frameHeader(0x80, 0))) {
            RawSocket rawSocket = fixture.connect(Framing.WEB_SOCKET);
            rawSocket.write(frame);
            assertThat(rawSocket.goodbye().getCode()).isEqualTo(CODE_MALFORMED);
        }
    }

    @Test
    void plainHttpOnTheWebSocketPortIsToldToUpgrade() throws IOException {
        try (var socket = new Socket(fixture.webSocket.getAddress(), fixture.webSocket.getPort())) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
            assertThat(socket.getInputStream())
                    .asString(StandardCharsets.US_ASCII)
                    .startsWith("HTTP/1.1 426");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFrameIsAHeaderAndSharedBytesOfAnyLength(Framing framing) throws IOException {
        var clients = List.of(fixture.join(PLAYER, framing), fixture.join(OBSERVER, framing));
        var frames = IntStream.concat(IntStream.range(110, 125), IntStream.range(65_515, 65_530))
                .mapToObj(bytes -> frame(bytes, bytes))
                .toList();
        long before = fixture.gateway.stats().sentBytes();
        for (ServerMessage frame : frames) {
            byte[] shared = frame.getFrame().toByteArray();
            for (var client : clients) {
                fixture.outbox.begin(client.connection(), frame.getSerializedSize());
                fixture.outbox.appendVarint(ServerMessage.FRAME_FIELD_NUMBER << 3 | 2);
                fixture.outbox.appendVarint(shared.length);
                fixture.outbox.append(shared, 0, 3);
                fixture.outbox.append(shared, 3, shared.length - 3);
            }
        }
        fixture.outbox.flush();

        for (var client : clients) {
            for (ServerMessage frame : frames) {
                assertThat(client.rawSocket().read()).isEqualTo(frame);
            }
            GatewayFixture.until(() -> client.connection().unsentBytes() == 0);
        }
        long payload =
                2L * frames.stream().mapToInt(ServerMessage::getSerializedSize).sum();
        assertThat(fixture.gateway.stats().sentBytes() - before).isBetween(payload + 60, payload + 600);
    }

    @Test
    void aMessageShorterThanItsStatedLengthNeverLeaves() throws IOException {
        fixture.outbox.begin(fixture.join(PLAYER).connection(), 5);
        fixture.outbox.appendVarint(1);
        assertThatThrownBy(fixture.outbox::flush).isInstanceOf(IllegalStateException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aGoodbyeFollowsWhatIsStillInTheOutbox(Framing framing) throws IOException {
        var client = fixture.join(PLAYER, framing);
        fixture.outbox.send(client.connection(), frame(1, 2 << 20));
        client.connection().close(Failures.of(Failure.Code.CODE_REPLACED, "again"));
        fixture.outbox.send(client.connection(), frame(2, 0));
        fixture.outbox.flush();

        assertThat(client.rawSocket().read().getFrame().getTick()).isOne();
        assertThat(client.rawSocket().goodbye().getMessage()).isEqualTo("again");
        fixture.next(Closed.class);
        assertThat(fixture.gateway.stats().disconnects(Disconnect.REPLACED)).isOne();
    }

    @Test
    void aCrowdLargeEnoughToMakeTheLoopNapIsServed() throws IOException {
        var crowd = new ArrayList<GatewayFixture.JoinedClient>();
        for (int i = 0; i < 80; i++) {
            crowd.add(fixture.join(PLAYER));
        }
        for (var client : crowd) {
            client.rawSocket().send(view(1));
            fixture.outbox.send(client.connection(), frame(client.connection().id(), 0));
        }
        fixture.outbox.flush();

        for (var client : crowd) {
            assertThat(client.rawSocket().read().getFrame().getTick())
                    .isEqualTo(client.connection().id());
        }
        GatewayFixture.until(() -> fixture.pendingInbound().size() == 80);
    }

    @Test
    void stoppingSaysGoodbyeAndDoesNotWaitForAStalledClient() throws IOException {
        var stalled = fixture.join(PLAYER);
        var reading = fixture.join(PLAYER, Framing.WEB_SOCKET);
        stalled.connection().send(frame(1, 16 << 20));

        fixture.gateway.close();

        assertThat(reading.rawSocket().goodbye().getCode()).isEqualTo(CODE_UNAVAILABLE);
        assertThat(stalled.connection().session.channel.isOpen()).isFalse();
        assertThat(fixture.pendingInbound()).hasSize(2).hasOnlyElementsOfType(Closed.class);
        assertThat(fixture.gateway.stats().connections()).isZero();
    }

    @Test
    void aPortInUseIsOneLine() {
        int port = fixture.tcp.getPort();
        assertThatThrownBy(() -> fixture.gateway.listenWebSocket("127.0.0.1", port))
                .hasMessage("cannot open the WebSocket port 127.0.0.1:" + port + ": it is already in use");
    }

    @Test
    void aWebSocketsCloseRepeatsTheGoodbyeCutAtAWholeCharacter() throws IOException {
        var client = fixture.join(PLAYER, Framing.WEB_SOCKET);

        client.connection().close(Failures.of(Failure.Code.CODE_REPLACED, "é".repeat(100)));

        assertThat(client.rawSocket().goodbye().getCode()).isEqualTo(Failure.Code.CODE_REPLACED);
        assertThat(client.rawSocket().closeReason).isEqualTo("é".repeat(61));
    }

    @Test
    void aWebSocketMayBringLargeCookies() throws IOException {
        try (var rawSocket = new RawSocket(new Socket(), fixture.webSocket, Framing.WEB_SOCKET, "c".repeat(30_000))) {
            fixture.join(PLAYER, rawSocket).rawSocket().pingPong();
        }
        for (String tooMuch : new String[] {"c".repeat(33_000), "c" + "\na: b".repeat(200)}) {
            try (var socket = new Socket()) {
                assertThatThrownBy(() -> new RawSocket(socket, fixture.webSocket, Framing.WEB_SOCKET, tooMuch))
                        .hasMessageContaining("HTTP/1.1 431");
            }
        }
    }

    @Test
    void aHelloIsToldToTryAgainWhileTheIdentityProviderIsDown() throws Exception {
        try (var keys = new JwksServer();
                var provider = IdentityProvider.open(keys.url(), JwksServer.ISSUER, JwksServer.AUDIENCE);
                var guarded = new GatewayFixture(GatewayLimits.DEFAULT, null, provider)) {
            RawSocket rawSocket = guarded.connect(Framing.TCP);

            rawSocket.send(hello(JwksServer.token(JwksServer.newKey("one"), claims -> claims)));

            assertThat(rawSocket.goodbye().getCode()).isEqualTo(Failure.Code.CODE_UNAVAILABLE);
        }
    }
}
