package dev.teem.server.net;

import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.Messages.frame;
import static dev.teem.server.net.Messages.padded;
import static dev.teem.server.net.Messages.parse;
import static dev.teem.server.net.Messages.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.Chunk;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.net.Inbound.Closed;
import dev.teem.server.net.Inbound.Received;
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
    private static final Limits SMALL = Limits.DEFAULT.with(new Limits.Shared(MIB, 64 << 10, 3));

    @ParameterizedTest
    @EnumSource
    void theOldestSilentSocketMakesWayForAHost(Framing framing) throws IOException {
        try (var harbor = new Harbor(Limits.DEFAULT.withMaxConnections(3))) {
            Wire player = harbor.join(PLAYER).wire();
            Wire oldest = harbor.dial(framing);
            Harbor.until(() -> harbor.gateway.traffic().connections() == 2);
            Wire newer = harbor.dial(framing);
            Harbor.until(() -> harbor.gateway.traffic().connections() == 3);

            harbor.join(HOST, framing).wire().pingPong();

            assertThat(oldest.goodbye().getMessage()).contains("no Hello", "full");
            harbor.join(PLAYER, newer).wire().pingPong();
            player.pingPong();
        }
    }

    @Test
    void socketsThatStopInTheirHandshakeAreLimitedBelowTheMaximumToo() throws IOException {
        try (var harbor = new Harbor(SMALL);
                var oldest = new Socket(harbor.webSocket.getAddress(), harbor.webSocket.getPort())) {
            oldest.setSoTimeout(10_000);
            Harbor.until(() -> harbor.gateway.traffic().connections() == 1);

            for (int i = 0; i < 3; i++) {
                harbor.dial(Framing.WEB_SOCKET);
            }

            assertThat(oldest.getInputStream().read()).isEqualTo(-1);
            assertThat(harbor.gateway.traffic().disconnects(Disconnect.FULL)).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void hostsTakeTurnsWithLargeBatchesAndSmallOnesPass(Framing framing) throws Exception {
        try (var harbor = new Harbor(SMALL)) {
            var hosts = new ArrayList<Wire>();
            for (int i = 0; i < 4; i++) {
                hosts.add(harbor.join(HOST, framing).wire());
            }
            Wire modest = harbor.join(HOST, framing).wire();
            // Its 20 KB take more than the whole budget once they are parsed.
            ClientMessage dense = parse("host {" + "commands {}".repeat(10_000) + "}");
            for (Wire host : hosts) {
                host.send(dense, dense);
            }
            Received running = harbor.next(Received.class);

            modest.send(parse("request_id: 7 host {}"));
            Received small = harbor.next(Received.class);
            assertThat(small.message().getRequestId()).isEqualTo(7);
            small.finish();

            var served = new ArrayList<Connection>(List.of(running.connection()));
            for (int i = 1; i < 8; i++) {
                modest.pingPong();
                assertThat(harbor.news()).isEmpty();
                running.finish();
                running = harbor.next(Received.class);
                served.add(running.connection());
            }
            assertThat(Set.copyOf(served.subList(0, 5))).hasSize(4);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLargeMessageIsNotReadUntilThereIsRoomForIt(Framing framing) throws Exception {
        try (var harbor = new Harbor(SMALL)) {
            Wire stuck = harbor.join(PLAYER, framing).wire();
            Wire waiting = harbor.join(PLAYER, framing).wire();
            Wire ordinary = harbor.join(PLAYER, framing).wire();
            stuck.write(stuck.prefix(60_000));
            ordinary.pingPong();
            ordinary.pingPong();

            waiting.send(padded(view(1), 60_000));
            for (int i = 0; i < 10; i++) {
                ordinary.pingPong();
            }
            assertThat(harbor.news()).isEmpty();

            stuck.close();
            harbor.next(Closed.class);
            assertThat(harbor.next(Received.class).message())
                    .as("without its unknown field")
                    .isEqualTo(view(1));
        }
    }

    @Test
    void aBatchOfTooManyValuesIsRefusedUnparsed() throws IOException {
        try (var harbor = new Harbor(SMALL)) {
            Wire host = harbor.join(HOST).wire();
            var batch = ClientMessage.newBuilder().setRequestId(1);
            batch.getHostBuilder()
                    .addCommandsBuilder()
                    .getPutColumnBuilder()
                    .addAllChunks(Collections.nCopies(250_000, Chunk.getDefaultInstance()));

            host.send(batch.build());

            assertThat(host.read().getReply().getFailure().getMessage()).contains("limited to 250,000");
            assertThat(harbor.news()).isEmpty();
        }
    }

    @Test
    void playersWhoDoNotReadAreClosedBeforeAHostWithMoreUnread() throws IOException {
        try (var harbor =
                new Harbor(Limits.DEFAULT.with(new Limits.Output(64 * MIB, Duration.ofMinutes(1), 24 * MIB)))) {
            Connection host = harbor.join(HOST).connection();
            Connection player = harbor.join(PLAYER).connection();

            harbor.outbox.send(host, frame(1, 20 * MIB));
            harbor.outbox.send(player, frame(1, 16 * MIB));
            harbor.outbox.flush();

            assertThat(harbor.next(Closed.class).connection()).isSameAs(player);
            Harbor.until(() -> harbor.gateway.backlogs.totalBytes() == host.unsentBytes());
            assertThat(host.isOpen()).isTrue();
        }
    }
}
