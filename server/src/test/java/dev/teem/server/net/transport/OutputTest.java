package dev.teem.server.net.transport;

import static dev.teem.server.net.transport.SampleMessages.frame;
import static dev.teem.server.net.transport.SampleMessages.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.net.transport.GatewayFixture.JoinedClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The order in which output is written, and its two ways to a socket: directly, or through the channel's queue. */
class OutputTest {
    private static final GatewayLimits PATIENT =
            GatewayLimits.DEFAULT.with(new GatewayLimits.Silence(Duration.ofMinutes(5), Duration.ofMinutes(5)));

    @ParameterizedTest
    @EnumSource
    void messagesArriveWholeAndInOrderWhetherOrNotTheSocketTakesThemAtOnce(Framing framing) throws IOException {
        var dice = new Random(1);
        var roomy = new GatewayLimits.Output(64 << 20, Duration.ofMinutes(5), 256 << 20);
        try (var fixture = new GatewayFixture(PATIENT.with(roomy))) {
            var ann = fixture.join(Role.PLAYER, framing);
            var unread = new ArrayDeque<ServerMessage>();
            long tick = 0;
            long payloadBytes = 0;
            for (int round = 0; round < 2; round++) {
                // The client reads nothing until the socket has been full for a few ticks.
                for (int ticksWithBacklog = 0; ticksWithBacklog < 5; ) {
                    for (int messages = 1 + dice.nextInt(2); messages > 0; messages--) {
                        int bytes = dice.nextInt(OutputBuffers.MAX_HEAP_BYTES + 200);
                        payloadBytes += bytes;
                        unread.add(frame(++tick, bytes));
                        fixture.outbox.send(ann.connection(), unread.getLast());
                    }
                    fixture.outbox.flush();
                    ticksWithBacklog += ann.connection().sendQueue.waitingBytes() > 0 ? 1 : 0;
                    if (tick % 64 == 0) {
                        fixture.awaitEventLoops();
                    }
                }
                while (!unread.isEmpty()) {
                    assertThat(ann.rawSocket().read()).isEqualTo(unread.remove());
                }
                GatewayFixture.until(() -> ann.connection().unsentBytes() == 0);
            }

            assertThat(fixture.gateway.stats().sentBytes()).isBetween(payloadBytes, payloadBytes + tick * 32);
        }
    }

    @Test
    void whatIsSentAheadArrivesAtOnceAndCountsAgainstTheTicksBudgetUntilTheFlush() throws IOException {
        var tight = new GatewayLimits.Output(4 << 20, Duration.ofMinutes(5), 40_000);
        try (var fixture = new GatewayFixture(PATIENT.with(tight))) {
            var ann = fixture.join(Role.PLAYER);

            fixture.outbox.send(ann.connection(), frame(1, 6000));
            fixture.outbox.flushSockets();

            assertThat(fixture.outbox.isFull()).isFalse();
            assertThat(ann.rawSocket().read()).isEqualTo(frame(1, 6000));

            fixture.outbox.send(ann.connection(), frame(2, 6000));

            assertThat(fixture.outbox.isFull()).isTrue();
            fixture.outbox.flush();
            assertThat(ann.rawSocket().read()).isEqualTo(frame(2, 6000));
            assertThat(fixture.outbox.isFull()).isFalse();
        }
    }

    @Test
    void connectionsAreOrderedByTheirFirstRequestOfEachTick() throws IOException {
        try (var fixture = new GatewayFixture(PATIENT)) {
            var ann = fixture.join(Role.PLAYER);
            var bob = fixture.join(Role.PLAYER);
            var cy = fixture.join(Role.PLAYER);
            var all = List.of(ann, bob, cy);

            sendViews(fixture, cy, bob, cy);
            assertThat(inRequestOrder(all)).containsExactly(cy, bob, ann);

            sendViews(fixture, ann, cy);
            assertThat(inRequestOrder(all)).containsExactly(ann, cy, bob);
        }
    }

    private static void sendViews(GatewayFixture fixture, JoinedClient... senders) throws IOException {
        for (var sender : senders) {
            sender.rawSocket().send(view(1));
            fixture.next(Inbound.Received.class);
        }
    }

    private static List<JoinedClient> inRequestOrder(List<JoinedClient> clients) {
        var order = clients.stream()
                .collect(Collectors.toMap(
                        client -> client, client -> client.connection().takeRequestOrder()));
        return clients.stream().sorted(Comparator.comparing(order::get)).toList();
    }
}
