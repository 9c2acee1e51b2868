package dev.teem.server.net.transport;

import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.frame;
import static dev.teem.server.net.transport.SampleMessages.padded;
import static dev.teem.server.net.transport.SampleMessages.parse;
import static dev.teem.server.net.transport.SampleMessages.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.net.transport.Inbound.Closed;
import dev.teem.server.net.transport.Inbound.Received;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The limits on all connections together. */
class SharedLimitsTest {
    private static final int MIB = 1 << 20;
    private static final GatewayLimits SMALL = GatewayLimits.DEFAULT.with(new GatewayLimits.Shared(MIB, 64 << 10, 3));

    @ParameterizedTest
    @EnumSource
    void theOldestSilentSocketMakesWayForAHost(Framing framing) throws IOException {
        try (var fixture = new GatewayFixture(GatewayLimits.DEFAULT.withMaxConnections(3))) {
            RawSocket player = fixture.join(PLAYER).rawSocket();
            RawSocket oldest = fixture.connect(framing);
            GatewayFixture.until(() -> fixture.gateway.stats().connections() == 2);
            RawSocket newer = fixture.connect(framing);
            GatewayFixture.until(() -> fixture.gateway.stats().connections() == 3);

            fixture.join(HOST, framing).rawSocket().pingPong();

            assertThat(oldest.goodbye().getMessage()).contains("no Hello", "full");
            fixture.join(PLAYER, newer).rawSocket().pingPong();
            player.pingPong();
        }
    }

    @Test
    void socketsThatStopInTheirHandshakeAreLimitedBelowTheMaximumToo() throws IOException {
        try (var fixture = new GatewayFixture(SMALL);
                var oldest = new Socket(fixture.webSocket.getAddress(), fixture.webSocket.getPort())) {
            oldest.setSoTimeout(10_000);
            GatewayFixture.until(() -> fixture.gateway.stats().connections() == 1);

            for (int i = 0; i < 3; i++) {
                fixture.connect(Framing.WEB_SOCKET);
            }

            assertThat(oldest.getInputStream().read()).isEqualTo(-1);
            assertThat(fixture.gateway.stats().disconnects(Disconnect.FULL)).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void hostsTakeTurnsWithLargeBatchesAndSmallOnesPass(Framing framing) throws Exception {
        try (var fixture = new GatewayFixture(SMALL)) {
            var hosts = new ArrayList<RawSocket>();
            for (int i = 0; i < 4; i++) {
                hosts.add(fixture.join(HOST, framing).rawSocket());
            }
            RawSocket modest = fixture.join(HOST, framing).rawSocket();
            // Its 20 KB take more than the whole budget once they are parsed.
            ClientMessage dense = parse("host {" + "commands {}".repeat(10_000) + "}");
            for (RawSocket host : hosts) {
                host.send(dense, dense);
            }
            Received running = fixture.next(Received.class);

            modest.send(parse("request_id: 7 host {}"));
            Received small = fixture.next(Received.class);
            assertThat(small.message().getRequestId()).isEqualTo(7);
            small.finish();

            var served = new ArrayList<ClientConnection>(List.of(running.connection()));
            for (int i = 1; i < 8; i++) {
                modest.pingPong();
                assertThat(fixture.pendingInbound()).isEmpty();
                running.finish();
                running = fixture.next(Received.class);
                served.add(running.connection());
            }
            assertThat(Set.copyOf(served.subList(0, 5))).hasSize(4);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLargeMessageIsNotReadUntilThereIsRoomForIt(Framing framing) throws Exception {
        try (var fixture = new GatewayFixture(SMALL)) {
            RawSocket stuck = fixture.join(PLAYER, framing).rawSocket();
            RawSocket waiting = fixture.join(PLAYER, framing).rawSocket();
            RawSocket ordinary = fixture.join(PLAYER, framing).rawSocket();
            stuck.write(stuck.prefix(60_000));
            ordinary.pingPong();
            ordinary.pingPong();

            waiting.send(padded(view(1), 60_000));
            for (int i = 0; i < 10; i++) {
                ordinary.pingPong();
            }
            assertThat(fixture.pendingInbound()).isEmpty();

            stuck.close();
            fixture.next(Closed.class);
            assertThat(fixture.next(Received.class).message())
                    .as("without its unknown field")
                    .isEqualTo(view(1));
        }
    }

    @Test
    void aBatchOfTooManyValuesIsRefusedUnparsed() throws IOException {
        try (var fixture = new GatewayFixture(SMALL)) {
            RawSocket host = fixture.join(HOST).rawSocket();
            var batch = ClientMessage.newBuilder().setRequestId(1);
            batch.getHostBuilder()
                    .addCommandsBuilder()
                    .getPutColumnBuilder()
                    .addAllChunks(Collections.nCopies(250_000, Chunk.getDefaultInstance()));

            host.send(batch.build());

            assertThat(host.read().getReply().getFailure().getMessage()).contains("limited to 250,000");
            assertThat(fixture.pendingInbound()).isEmpty();
        }
    }

    @Test
    void playersWhoDoNotReadAreClosedBeforeAHostWithMoreUnread() throws IOException {
        try (var fixture = new GatewayFixture(
                GatewayLimits.DEFAULT.with(new GatewayLimits.Output(64 * MIB, Duration.ofMinutes(1), 24 * MIB)))) {
            ClientConnection host = fixture.join(HOST).connection();
            ClientConnection player = fixture.join(PLAYER).connection();

            fixture.outbox.send(host, frame(1, 20 * MIB));
            fixture.outbox.send(player, frame(1, 16 * MIB));
            fixture.outbox.flush();

            assertThat(fixture.next(Closed.class).connection()).isSameAs(player);
            GatewayFixture.until(() -> fixture.gateway.sendLimiter.totalBytes() == host.unsentBytes());
            assertThat(host.isOpen()).isTrue();
        }
    }
}
