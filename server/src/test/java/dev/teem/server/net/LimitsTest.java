package dev.teem.server.net;

import static dev.teem.protocol.v1.Failure.Code.CODE_LIMIT;
import static dev.teem.protocol.v1.Failure.Code.CODE_TIMEOUT;
import static dev.teem.protocol.v1.Failure.Code.CODE_UNAVAILABLE;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.Messages.frame;
import static dev.teem.server.net.Messages.padded;
import static dev.teem.server.net.Messages.parse;
import static dev.teem.server.net.Messages.ping;
import static dev.teem.server.net.Messages.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.auth.Role;
import dev.teem.server.net.Inbound.Closed;
import dev.teem.server.net.Inbound.Opened;
import dev.teem.server.net.Inbound.Received;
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

    private Harbor harbor;
    private Wire bystander;

    private void open(Limits limits) throws IOException {
        harbor = new Harbor(limits);
        bystander = harbor.join(PLAYER).wire();
    }

    @AfterEach
    void theBystanderNoticedNothing() throws IOException {
        try {
            bystander.pingPong();
        } finally {
            harbor.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMessageIsRefusedFromItsLengthAlone(Framing framing) throws IOException {
        open(Limits.DEFAULT);
        Wire stranger = harbor.dial(framing);
        stranger.write(stranger.prefix(8193));
        assertLimit(stranger.goodbye(), "8 KiB");
        harbor.dial(framing).send(padded(harbor.hello(PLAYER), 8192));
        harbor.next(Opened.class);

        for (Role role : Role.values()) {
            int limit = role.mayHost() ? 4 * MIB : 65_536;
            Wire wire = harbor.join(role, framing).wire();
            wire.send(padded(ping(1), limit));
            assertThat(wire.read().hasPong()).isTrue();
            wire.write(wire.prefix(limit + 1));
            assertLimit(wire.goodbye(), role.mayHost() ? "4 MiB" : "64 KiB");
            harbor.next(Closed.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatSendsAllOfAnOversizedMessageStillGetsItsGoodbye(Framing framing) throws IOException {
        open(Limits.DEFAULT);
        Wire wire = harbor.join(HOST, framing).wire();
        wire.send(padded(ping(1), 4 * MIB + 1));
        assertLimit(wire.goodbye(), "4 MiB");
    }

    @Test
    void fragmentsCountTogether() throws IOException {
        open(Limits.DEFAULT);
        Wire wire = harbor.join(PLAYER, Framing.WEB_SOCKET).wire();
        wire.write(Wire.frameHeader(0x02, 65_536));
        wire.write(new byte[65_536]);
        wire.write(Wire.frameHeader(0x00, 1));
        assertLimit(wire.goodbye(), "64 KiB");
    }

    @Test
    void aPlayerMayBurstButNotFlood() throws IOException {
        open(Limits.DEFAULT.with(new Limits.Input(1, 400, 1024, MIB)));
        Wire wire = harbor.join(PLAYER).wire();
        wire.send(Collections.nCopies(399, view(1)).toArray(ClientMessage[]::new));
        wire.pingPong();

        wire.send(Collections.nCopies(20, view(1)).toArray(ClientMessage[]::new));
        assertLimit(wire.goodbye(), "bursts of 400");
    }

    @Test
    void theRateIsTwoHundredASecondOnTopOfTheBurst() throws IOException {
        open(Limits.DEFAULT);
        var rate = new RateLimit(Limits.DEFAULT.input(), 0, 0);

        assertThat(IntStream.range(0, 400)).allMatch(i -> rate.count());
        assertThat(IntStream.rangeClosed(1, 2000)).allMatch(i -> {
            rate.advance(i * 5_000_000L, 0, false);
            return rate.count();
        });
        assertThat(rate.count()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void readingFromAHostPausesUntilItsBatchesAreFinished(Framing framing) throws IOException {
        open(Limits.DEFAULT.with(new Limits.Input(200, 400, 8, MIB)));
        var host = harbor.join(HOST, framing);
        host.wire()
                .send(IntStream.range(0, 1000)
                        .mapToObj(i -> parse("host {} request_id: " + i))
                        .toArray(ClientMessage[]::new));

        Harbor.until(() -> harbor.news().size() >= 8);
        bystander.pingPong();
        assertThat(harbor.news()).hasSize(8);
        for (int i = 0; i < 1000; i++) {
            Received batch = harbor.next(Received.class);
            assertThat(batch.message().getRequestId()).isEqualTo(i);
            batch.finish();
        }
        host.wire().pingPong();
    }

    @Test
    void aPausedHostCannotPushItsBytesIntoTheServer() throws Exception {
        open(Limits.DEFAULT.with(new Limits.Input(200, 400, 1024, MIB)));
        Wire wire = harbor.join(HOST).wire();
        ClientMessage batch = padded(parse("host {}"), MIB);
        var writing = new FutureTask<>(() -> {
            for (int i = 0; i < 64; i++) {
                wire.send(batch);
            }
            return true;
        });
        new Thread(writing).start();

        assertThatThrownBy(() -> writing.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(harbor.news()).hasSize(1);
        for (int i = 0; i < 64; i++) {
            harbor.next(Received.class).finish();
        }
        assertThat(writing.get()).isTrue();
    }

    @Test
    void silenceClosesAndPingsKeepAlive() throws IOException {
        open(Limits.DEFAULT.with(new Limits.Silence(Duration.ofMillis(600), Duration.ofMillis(1200))));
        Wire quiet = harbor.join(PLAYER).wire();
        Wire mute = harbor.dial(Framing.WEB_SOCKET);
        Wire halfAHello = harbor.dial(Framing.TCP);
        halfAHello.write(halfAHello.prefix(20));

        Harbor.until(() -> {
            bystander.pingPong();
            Thread.sleep(20);
            return harbor.gateway.traffic().disconnects(Disconnect.SILENT) == 3;
        });

        assertThat(mute.goodbye()).isEqualTo(Failures.of(CODE_TIMEOUT, "silence: no Hello within 600 ms"));
        assertThat(halfAHello.goodbye().getCode()).isEqualTo(CODE_TIMEOUT);
        assertThat(quiet.goodbye()).isEqualTo(Failures.of(CODE_TIMEOUT, "silence: no message within 1200 ms"));
    }

    @ParameterizedTest
    @EnumSource
    void oneConnectionTooManyIsTurnedAwayUntilAnotherLeaves(Framing framing) throws IOException {
        open(Limits.DEFAULT.withMaxConnections(2));
        Wire last = harbor.join(PLAYER).wire();

        assertThat(harbor.dial(framing).goodbye())
                .isEqualTo(Failures.of(CODE_UNAVAILABLE, "the server is full: its limit is 2 connections"));
        last.close();
        harbor.next(Closed.class);
        harbor.join(PLAYER, framing).wire().pingPong();
    }

    @Test
    void aClientIsBehindFromAboveTheLimitUntilItHasDrained() throws IOException {
        open(Limits.DEFAULT);
        var client = harbor.join(PLAYER);
        int frames = fill(client, 4 * MIB - 200_000);
        assertThat(client.connection().isBehind()).isFalse();
        frames += fill(client, 4 * MIB + 1);
        assertThat(client.connection().isBehind()).isTrue();

        for (int i = 0; i < frames; i++) {
            assertThat(client.wire().read().hasFrame()).isTrue();
        }
        Harbor.until(() -> !client.connection().isBehind());
        client.wire().pingPong();
    }

    @Test
    void oneSnapshotDoesNotCountButASecondDoes() throws IOException {
        open(Limits.DEFAULT);
        Connection connection = harbor.join(PLAYER).connection();
        byte[] snapshot = frame(1, 16 * MIB).toByteArray();
        for (boolean behind : new boolean[] {false, true}) {
            harbor.outbox.beginSnapshot(connection, snapshot.length);
            harbor.outbox.append(snapshot, 0, snapshot.length);
            harbor.outbox.flush();
            harbor.settle();
            assertThat(connection.unsentBytes()).isGreaterThan(4 * MIB);
            assertThat(connection.isBehind()).isEqualTo(behind);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatStaysBehindIsClosedAfterAWholeMessage(Framing framing) throws IOException {
        open(Limits.DEFAULT.with(new Limits.Output(MIB, Duration.ofMillis(300), 256L * MIB)));
        var client = harbor.join(PLAYER, framing);
        fill(client, 2 * MIB);

        harbor.next(Closed.class);
        assertLimit(client.wire().goodbye(), "1 MiB for 300 ms");
    }

    @Test
    void repliesCannotPileUpForAClientThatIsBehind() throws IOException {
        open(Limits.DEFAULT.with(new Limits.Output(MIB, LONG, 256L * MIB)));
        var client = harbor.join(PLAYER);
        fill(client, 5 * MIB);

        harbor.next(Closed.class);
        assertLimit(client.wire().goodbye(), "kept growing");
    }

    @Test
    void aHostThatIsBehindIsNotReadUntilItCatchesUp() throws IOException {
        open(Limits.DEFAULT.with(new Limits.Output(MIB, LONG, 256L * MIB)));
        var host = harbor.join(HOST);
        int frames = fill(host, 2 * MIB);
        host.wire().send(ping(1), parse("host {}"));
        bystander.pingPong();
        bystander.pingPong();
        assertThat(harbor.news()).isEmpty();

        for (int i = 0; i < frames; i++) {
            host.wire().read();
        }
        assertThat(host.wire().read().hasPong()).isTrue();
        harbor.next(Received.class);
    }

    @Test
    void aboveTheTotalOnlyTheLargestBacklogIsClosed() throws IOException {
        open(Limits.DEFAULT.with(new Limits.Output(4 * MIB, LONG, 5L * MIB)));
        var large = harbor.join(PLAYER);
        var small = harbor.join(PLAYER);
        fill(small, MIB);
        fill(large, 3 * MIB + MIB / 2);
        assertThat(harbor.news()).isEmpty();

        fill(small, 3 * MIB);
        assertThat(harbor.next(Closed.class).connection()).isSameAs(large.connection());
        assertLimit(large.wire().goodbye(), "5 MiB");
        assertThat(small.connection().isOpen()).isTrue();
    }

    /** Sends frames until this much is unsent, whatever the operating system has taken; returns how many. */
    private int fill(Harbor.Client client, long unsentBytes) {
        int frames = 0;
        while (client.connection().isOpen() && client.connection().unsentBytes() < unsentBytes) {
            harbor.outbox.send(client.connection(), frame(frames++, 100_000));
            harbor.outbox.flush();
            harbor.settle();
        }
        return frames;
    }

    private static void assertLimit(Failure failure, String named) {
        assertThat(failure.getCode()).isEqualTo(CODE_LIMIT);
        assertThat(failure.getMessage()).contains(named);
    }
}
