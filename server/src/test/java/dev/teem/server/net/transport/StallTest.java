package dev.teem.server.net.transport;

import static dev.teem.protocol.v1.Failure.Code.CODE_TIMEOUT;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.frame;
import static dev.teem.server.net.transport.SampleMessages.parse;
import static dev.teem.server.net.transport.SampleMessages.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.net.transport.Inbound.Closed;
import dev.teem.server.net.transport.Inbound.Opened;
import dev.teem.server.net.transport.Inbound.Received;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the server fails to do in time counts against no client. */
class StallTest {
    private static final long SECOND = 1_000_000_000L;
    private static final GatewayLimits IMPATIENT = GatewayLimits.DEFAULT
            .with(new GatewayLimits.Input(200, 80, 1024, 1 << 20))
            .with(new GatewayLimits.Output(1 << 20, Duration.ofSeconds(2), 256 << 20))
            .with(new GatewayLimits.Silence(Duration.ofSeconds(2), Duration.ofSeconds(2)));

    @Test
    void aStalledEventLoopClosesNobody() throws Exception {
        try (var fixture = new GatewayFixture(IMPATIENT)) {
            RawSocket player = fixture.join(PLAYER).rawSocket();
            RawSocket host = fixture.join(HOST).rawSocket();
            var reader = fixture.join(PLAYER);
            RawSocket newcomer = fixture.connect(Framing.WEB_SOCKET);
            fixture.outbox.send(reader.connection(), frame(1, 7 << 20));
            fixture.outbox.flush();
            GatewayFixture.until(reader.connection()::isBehind);

            var stalled = new CountDownLatch(1);
            fixture.loops
                    .group()
                    .forEach(loop -> loop.execute(() -> {
                        stalled.countDown();
                        try {
                            Thread.sleep(2500);
                        } catch (InterruptedException e) {
                            throw new IllegalStateException(e);
                        }
                    }));
            stalled.await();
            player.send(Collections.nCopies(300, view(1)).toArray(ClientMessage[]::new));
            fixture.awaitEventLoops();
            Thread.sleep(120); // The overdue sweep has run by now.

            assertThat(reader.rawSocket().read().hasFrame()).isTrue();
            newcomer.send(fixture.hello(PLAYER));
            for (RawSocket rawSocket : List.of(player, host, reader.rawSocket())) {
                rawSocket.pingPong();
            }
            GatewayFixture.until(() -> fixture.pendingInbound().size() == 301);
            assertThat(fixture.pendingInbound()).noneMatch(Closed.class::isInstance);
        }
    }

    @ParameterizedTest
    @CsvSource({"10, 60, false", "40, 20, false", "40, 200, false", "40, 200, true"})
    void whatWasSentWhileNobodyReadIsWithinTheRate(int seconds, int perSecond, boolean paused) {
        var rate = new RateLimit(GatewayLimits.DEFAULT.input(), 0, 0);

        rate.advance(paused ? seconds * SECOND : 0, paused ? 0 : seconds * SECOND, paused);

        assertThat(IntStream.range(0, seconds * perSecond)).allMatch(i -> rate.tryAcquire());
    }

    @Test
    void theCreditForAStallLapses() {
        var rate = new RateLimit(GatewayLimits.DEFAULT.input(), 0, 0);
        rate.advance(0, 10 * SECOND, false);

        rate.advance(10 * SECOND, 10 * SECOND, false);

        assertThat(IntStream.range(0, 1000).filter(i -> rate.tryAcquire())).hasSize(400);
    }

    @Test
    void aClientThatWaitsForItsWelcomeOrItsBatchIsNotSilent() throws IOException {
        try (var fixture = new GatewayFixture(IMPATIENT)) {
            RawSocket joining = fixture.connect(Framing.TCP);
            joining.send(fixture.hello(PLAYER));
            SocketConnection connection = fixture.next(Opened.class).connection();
            RawSocket host = fixture.join(HOST).rawSocket();
            host.send(parse("host {}"));
            fixture.next(Received.class);

            assertThat(fixture.join(PLAYER).rawSocket().goodbye().getCode()).isEqualTo(CODE_TIMEOUT);

            connection.send(GatewayFixture.WELCOME);
            assertThat(joining.read()).isEqualTo(GatewayFixture.WELCOME);
            host.pingPong();
        }
    }

    @Test
    void nobodyIsSilentWhileTheTickIsStuck() throws IOException {
        try (var fixture = new GatewayFixture(IMPATIENT)) {
            fixture.gateway.expectTick(System.nanoTime() - SECOND);
            RawSocket player = fixture.join(PLAYER).rawSocket();

            assertThat(fixture.connect(Framing.TCP).goodbye().getMessage()).contains("no Hello");

            player.pingPong();
        }
    }
}
