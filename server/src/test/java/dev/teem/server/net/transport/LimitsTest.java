package dev.teem.server.net.transport;

import static dev.teem.protocol.v1.Failure.Code.CODE_LIMIT;
import static dev.teem.protocol.v1.Failure.Code.CODE_TIMEOUT;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAVAILABLE;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.frame;
import static dev.teem.server.net.transport.SampleMessages.padded;
import static dev.teem.server.net.transport.SampleMessages.parse;
import static dev.teem.server.net.transport.SampleMessages.ping;
import static dev.teem.server.net.transport.SampleMessages.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Role;
import dev.teem.server.net.transport.Inbound.Closed;
import dev.teem.server.net.transport.Inbound.Opened;
import dev.teem.server.net.transport.Inbound.Received;
import dev.teem.server.net.validation.Failures;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit just under and just over. A bystander is in first, and must have noticed nothing at the end. */
class LimitsTest {
    private static final int MIB = 1 << 20;
    private static final Duration LONG = Duration.ofSeconds(30);

    private GatewayFixture fixture;
    private RawSocket bystander;

    private void open(GatewayLimits limits) throws IOException {
        fixture = new GatewayFixture(limits);
        bystander = fixture.join(PLAYER).rawSocket();
    }

    @AfterEach
    void theBystanderNoticedNothing() throws IOException {
        try {
            bystander.pingPong();
        } finally {
            fixture.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMessageIsRefusedFromItsLengthAlone(Framing framing) throws IOException {
        open(GatewayLimits.DEFAULT);
        RawSocket stranger = fixture.connect(framing);
        stranger.write(stranger.prefix(8193));
        assertLimit(stranger.goodbye(), "8 KiB");
        fixture.connect(framing).send(padded(fixture.hello(PLAYER), 8192));
        fixture.next(Opened.class);

        for (Role role : Role.values()) {
            int limit = role.mayHost() ? 4 * MIB : 65_536;
            RawSocket rawSocket = fixture.join(role, framing).rawSocket();
            rawSocket.send(padded(ping(1), limit));
            assertThat(rawSocket.read().hasPong()).isTrue();
            rawSocket.write(rawSocket.prefix(limit + 1));
            assertLimit(rawSocket.goodbye(), role.mayHost() ? "4 MiB" : "64 KiB");
            fixture.next(Closed.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatSendsAllOfAnOversizedMessageStillGetsItsGoodbye(Framing framing) throws IOException {
        open(GatewayLimits.DEFAULT);
        RawSocket rawSocket = fixture.join(HOST, framing).rawSocket();
        rawSocket.send(padded(ping(1), 4 * MIB + 1));
        assertLimit(rawSocket.goodbye(), "4 MiB");
    }

    @Test
    void fragmentsCountTogether() throws IOException {
        open(GatewayLimits.DEFAULT);
        RawSocket rawSocket = fixture.join(PLAYER, Framing.WEB_SOCKET).rawSocket();
        rawSocket.write(RawSocket.frameHeader(0x02, 65_536));
        rawSocket.write(new byte[65_536]);
        rawSocket.write(RawSocket.frameHeader(0x00, 1));
        assertLimit(rawSocket.goodbye(), "64 KiB");
    }

    @Test
    void aPlayerMayBurstButNotFlood() throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Input(1, 400, 1024, MIB)));
        RawSocket rawSocket = fixture.join(PLAYER).rawSocket();
        rawSocket.send(Collections.nCopies(399, view(1)).toArray(ClientMessage[]::new));
        rawSocket.pingPong();

        rawSocket.send(Collections.nCopies(20, view(1)).toArray(ClientMessage[]::new));
        assertLimit(rawSocket.goodbye(), "bursts of 400");
    }

    @Test
    void theRateIsTwoHundredASecondOnTopOfTheBurst() throws IOException {
        open(GatewayLimits.DEFAULT);
        var rate = new RateLimit(GatewayLimits.DEFAULT.input(), 0, 0);

        assertThat(IntStream.range(0, 400)).allMatch(i -> rate.tryAcquire());
        assertThat(IntStream.rangeClosed(1, 2000)).allMatch(i -> {
            rate.advance(i * 5_000_000L, 0, false);
            return rate.tryAcquire();
        });
        assertThat(rate.tryAcquire()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void readingFromAHostPausesUntilItsBatchesAreFinished(Framing framing) throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Input(200, 400, 8, MIB)));
        var host = fixture.join(HOST, framing);
        host.rawSocket()
                .send(IntStream.range(0, 1000)
                        .mapToObj(i -> parse("host {} request_id: " + i))
                        .toArray(ClientMessage[]::new));

        GatewayFixture.until(() -> fixture.pendingInbound().size() >= 8);
        bystander.pingPong();
        assertThat(fixture.pendingInbound()).hasSize(8);
        for (int i = 0; i < 1000; i++) {
            Received batch = fixture.next(Received.class);
            assertThat(batch.message().getRequestId()).isEqualTo(i);
            batch.finish();
        }
        host.rawSocket().pingPong();
    }

    @Test
    void aPausedHostCannotPushItsBytesIntoTheServer() throws Exception {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Input(200, 400, 1024, MIB)));
        RawSocket rawSocket = fixture.join(HOST).rawSocket();
        ClientMessage batch = padded(parse("host {}"), MIB);
        var writing = new FutureTask<>(() -> {
            for (int i = 0; i < 64; i++) {
                rawSocket.send(batch);
            }
            return true;
        });
        new Thread(writing).start();

        assertThatThrownBy(() -> writing.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(fixture.pendingInbound()).hasSize(1);
        for (int i = 0; i < 64; i++) {
            fixture.next(Received.class).finish();
        }
        assertThat(writing.get()).isTrue();
    }

    @Test
    void silenceClosesAndPingsKeepAlive() throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Silence(Duration.ofMillis(600), Duration.ofMillis(1200))));
        RawSocket quiet = fixture.join(PLAYER).rawSocket();
        RawSocket mute = fixture.connect(Framing.WEB_SOCKET);
        RawSocket halfAHello = fixture.connect(Framing.TCP);
        halfAHello.write(halfAHello.prefix(20));

        GatewayFixture.until(() -> {
            bystander.pingPong();
            Thread.sleep(20);
            return fixture.gateway.stats().disconnects(Disconnect.SILENT) == 3;
        });

        assertThat(mute.goodbye()).isEqualTo(Failures.of(CODE_TIMEOUT, "silence: no Hello within 600 ms"));
        assertThat(halfAHello.goodbye().getCode()).isEqualTo(CODE_TIMEOUT);
        assertThat(quiet.goodbye()).isEqualTo(Failures.of(CODE_TIMEOUT, "silence: no message within 1200 ms"));
    }

    @ParameterizedTest
    @EnumSource
    void oneConnectionTooManyIsTurnedAwayUntilAnotherLeaves(Framing framing) throws IOException {
        open(GatewayLimits.DEFAULT.withMaxConnections(2));
        RawSocket last = fixture.join(PLAYER).rawSocket();

        assertThat(fixture.connect(framing).goodbye())
                .isEqualTo(Failures.of(CODE_UNAVAILABLE, "the server is full: its limit is 2 connections"));
        last.close();
        fixture.next(Closed.class);
        fixture.join(PLAYER, framing).rawSocket().pingPong();
    }

    @Test
    void aClientIsBehindFromAboveTheLimitUntilItHasDrained() throws IOException {
        open(GatewayLimits.DEFAULT);
        var client = fixture.join(PLAYER);
        int frames = fill(client, 4 * MIB - 200_000);
        assertThat(client.connection().isBehind()).isFalse();
        frames += fill(client, 4 * MIB + 1);
        assertThat(client.connection().isBehind()).isTrue();

        for (int i = 0; i < frames; i++) {
            assertThat(client.rawSocket().read().hasFrame()).isTrue();
        }
        GatewayFixture.until(() -> !client.connection().isBehind());
        client.rawSocket().pingPong();
    }

    @Test
    void oneSnapshotDoesNotCountButASecondDoes() throws IOException {
        open(GatewayLimits.DEFAULT);
        ClientConnection connection = fixture.join(PLAYER).connection();
        byte[] snapshot = frame(1, 16 * MIB).toByteArray();
        for (boolean behind : new boolean[] {false, true}) {
            fixture.outbox.beginSnapshot(connection, snapshot.length);
            fixture.outbox.append(snapshot, 0, snapshot.length);
            fixture.outbox.flush();
            fixture.awaitEventLoops();
            assertThat(connection.unsentBytes()).isGreaterThan(4 * MIB);
            assertThat(connection.isBehind()).isEqualTo(behind);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatStaysBehindIsClosedAfterAWholeMessage(Framing framing) throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Output(MIB, Duration.ofMillis(300), 256L * MIB)));
        var client = fixture.join(PLAYER, framing);
        fill(client, 2 * MIB);

        fixture.next(Closed.class);
        assertLimit(client.rawSocket().goodbye(), "1 MiB for 300 ms");
    }

    @Test
    void repliesCannotPileUpForAClientThatIsBehind() throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Output(MIB, LONG, 256L * MIB)));
        var client = fixture.join(PLAYER);
        fill(client, 5 * MIB);

        fixture.next(Closed.class);
        assertLimit(client.rawSocket().goodbye(), "kept growing");
    }

    @Test
    void aHostThatIsBehindIsNotReadUntilItCatchesUp() throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Output(MIB, LONG, 256L * MIB)));
        var host = fixture.join(HOST);
        int frames = fill(host, 2 * MIB);
        host.rawSocket().send(ping(1), parse("host {}"));
        bystander.pingPong();
        bystander.pingPong();
        assertThat(fixture.pendingInbound()).isEmpty();

        for (int i = 0; i < frames; i++) {
            host.rawSocket().read();
        }
        assertThat(host.rawSocket().read().hasPong()).isTrue();
        fixture.next(Received.class);
    }

    @Test
    void aboveTheTotalOnlyTheLargestBacklogIsClosed() throws IOException {
        open(GatewayLimits.DEFAULT.with(new GatewayLimits.Output(4 * MIB, LONG, 5L * MIB)));
        var large = fixture.join(PLAYER);
        var small = fixture.join(PLAYER);
        fill(small, MIB);
        fill(large, 3 * MIB + MIB / 2);
        assertThat(fixture.pendingInbound()).isEmpty();

        fill(small, 3 * MIB);
        assertThat(fixture.next(Closed.class).connection()).isSameAs(large.connection());
        assertLimit(large.rawSocket().goodbye(), "5 MiB");
        assertThat(small.connection().isOpen()).isTrue();
    }

    /** Sends frames until this much is unsent, whatever the operating system has taken; returns how many. */
    private int fill(GatewayFixture.JoinedClient client, long unsentBytes) {
        int frames = 0;
        while (client.connection().isOpen() && client.connection().unsentBytes() < unsentBytes) {
            fixture.outbox.send(client.connection(), frame(frames++, 100_000));
            fixture.outbox.flush();
            fixture.awaitEventLoops();
        }
        return frames;
    }

    private static void assertLimit(Failure failure, String named) {
        assertThat(failure.getCode()).isEqualTo(CODE_LIMIT);
        assertThat(failure.getMessage()).contains(named);
    }
}
