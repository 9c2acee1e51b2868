package dev.teem.server.net;

import static dev.teem.protocol.v1.Failure.Code.CODE_TIMEOUT;
import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.Messages.frame;
import static dev.teem.server.net.Messages.parse;
import static dev.teem.server.net.Messages.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.net.Inbound.Closed;
import dev.teem.server.net.Inbound.Opened;
import dev.teem.server.net.Inbound.Received;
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
    private static final Limits IMPATIENT = Limits.DEFAULT
            .with(new Limits.Input(200, 80, 1024, 1 << 20))
            .with(new Limits.Output(1 << 20, Duration.ofSeconds(2), 256 << 20))
            .with(new Limits.Silence(Duration.ofSeconds(2), Duration.ofSeconds(2)));

    @Test
    void aStalledEventLoopClosesNobody() throws Exception {
        try (var harbor = new Harbor(IMPATIENT)) {
            Wire player = harbor.join(PLAYER).wire();
            Wire host = harbor.join(HOST).wire();
            var reader = harbor.join(PLAYER);
            Wire newcomer = harbor.dial(Framing.WEB_SOCKET);
            harbor.outbox.send(reader.connection(), frame(1, 7 << 20));
            harbor.outbox.flush();
            Harbor.until(reader.connection()::isBehind);

            var stalled = new CountDownLatch(1);
            harbor.loops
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
            harbor.settle();
            Thread.sleep(120); // The overdue sweep has run by now.

            assertThat(reader.wire().read().hasFrame()).isTrue();
            newcomer.send(harbor.hello(PLAYER));
            for (Wire wire : List.of(player, host, reader.wire())) {
                wire.pingPong();
            }
            Harbor.until(() -> harbor.news().size() == 301);
            assertThat(harbor.news()).noneMatch(Closed.class::isInstance);
        }
    }

    @ParameterizedTest
    @CsvSource({"10, 60, false", "40, 20, false", "40, 200, false", "40, 200, true"})
    void whatWasSentWhileNobodyReadIsWithinTheRate(int seconds, int perSecond, boolean paused) {
        var rate = new RateLimit(Limits.DEFAULT.input(), 0, 0);

        rate.advance(paused ? seconds * SECOND : 0, paused ? 0 : seconds * SECOND, paused);

        assertThat(IntStream.range(0, seconds * perSecond)).allMatch(i -> rate.count());
    }

    @Test
    void theCreditForAStallLapses() {
        var rate = new RateLimit(Limits.DEFAULT.input(), 0, 0);
        rate.advance(0, 10 * SECOND, false);

        rate.advance(10 * SECOND, 10 * SECOND, false);

        assertThat(IntStream.range(0, 1000).filter(i -> rate.count())).hasSize(400);
    }

    @Test
    void aClientThatWaitsForItsWelcomeOrItsBatchIsNotSilent() throws IOException {
        try (var harbor = new Harbor(IMPATIENT)) {
            Wire joining = harbor.dial(Framing.TCP);
            joining.send(harbor.hello(PLAYER));
            Connection connection = harbor.next(Opened.class).connection();
            Wire host = harbor.join(HOST).wire();
            host.send(parse("host {}"));
            harbor.next(Received.class);

            assertThat(harbor.join(PLAYER).wire().goodbye().getCode()).isEqualTo(CODE_TIMEOUT);

            connection.send(Harbor.WELCOME);
            assertThat(joining.read()).isEqualTo(Harbor.WELCOME);
            host.pingPong();
        }
    }

    @Test
    void nobodyIsSilentWhileTheTickIsStuck() throws IOException {
        try (var harbor = new Harbor(IMPATIENT)) {
            harbor.gateway.expectTick(System.nanoTime() - SECOND);
            Wire player = harbor.join(PLAYER).wire();

            assertThat(harbor.dial(Framing.TCP).goodbye().getMessage()).contains("no Hello");

            player.pingPong();
        }
    }
}
