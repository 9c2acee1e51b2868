package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.net.transport.GatewayLimits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The budgets of the gateway and of replication, as a whole server applies them. */
class BudgetsTest {
    @TempDir
    Path folder;

    @Test
    void everySignalOfAFloodReachesTheHostOrIsRefusedByName() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            var host = server.raw("host", Role.HOST);
            host.run(command("listen {}"));
            var flooder = server.raw("flooder", Role.PLAYER);
            var ann = server.raw("ann", Role.PLAYER);
            flooder.welcome();
            var signal = message("signal {topic: 'flood' payload: '%s'}", "x".repeat(4000));

            flooder.send(IntStream.range(0, 390).mapToObj(i -> signal).toArray(ClientMessage.Builder[]::new));
            flooder.request(message("subscribe {}"));
            assertThat(ann.request(message("signal {topic: 'hello'}")).hasFailure())
                    .isFalse();
            host.readUpTo(heard -> heard.getFrame().getEventsList().stream()
                    .anyMatch(event -> event.getSignal().getTopic().equals("hello")));

            var refusals = flooder.received().stream()
                    .map(ServerMessage::getReply)
                    .filter(reply -> reply.hasFailure())
                    .map(reply -> reply.getFailure())
                    .toList();
            assertThat(refusals)
                    .isNotEmpty()
                    .allMatch(failure -> failure.getCode() == Failure.Code.CODE_LIMIT
                            && failure.getMessage().contains("limit on events for hosts"));
            assertThat(host.frames().stream().flatMap(frame -> frame.getEventsList().stream()))
                    .filteredOn(event -> event.getSignal().getTopic().equals("flood"))
                    .hasSize(390 - refusals.size());
        }
    }

    @Test
    void hostsThatLeaveWithUnansweredBatchesGiveTheirRoomBack() throws Exception {
        var access = new ServerOptions.Access(
                false, GatewayLimits.DEFAULT.with(new GatewayLimits.Shared(1, 1, 256)), null, null);
        try (var server = TestServer.start(folder, TestServer.MEADOW, options -> options.with(access))) {
            String commands = "commands {remove {id: 999999}}".repeat(1000);
            for (int i = 0; i < 5; i++) {
                try (var host = server.raw("host", Role.HOST)) {
                    host.welcome();
                    host.send(message("host {key: 'k%d' %s}", i, commands));
                }
            }

            var reply = server.raw("host", Role.HOST).request(message("host {%s}", commands));

            assertThat(reply.getResultsCount()).isEqualTo(1000);
        }
    }

    /** Gives a player an inventory of about 7 KB, and returns the command that reads it. */
    private static String readOfALargeInventory(TestServer server, RawClient host) {
        long ann = server.raw("ann", Role.PLAYER).welcome().getPlayer();
        String deltas = IntStream.range(0, 100)
                .mapToObj(i -> "deltas {key: '%064d' value: 1}".formatted(i))
                .collect(Collectors.joining());
        host.run(command("change_inventory {player: %d %s}", ann, deltas));
        return "commands {change_inventory {player: %d}}".formatted(ann);
    }

    private TestServer withOutputLimit(int bytes) {
        var limits = GatewayLimits.DEFAULT.with(new GatewayLimits.Output(4 << 20, Duration.ofMinutes(1), bytes));
        return TestServer.start(
                folder,
                TestServer.MEADOW,
                options -> options.with(new ServerOptions.Access(false, limits, null, null)));
    }

    @Test
    void repliesLargerThanAllUnreadOutputWaitForTheirHostToRead() throws Exception {
        try (var server = withOutputLimit(20 << 20)) {
            var host = server.raw("host", Role.HOST);
            String reads = readOfALargeInventory(server, host).repeat(100);

            host.send(IntStream.range(100, 160)
                    .mapToObj(id -> message("request_id: %d host {%s}", id, reads))
                    .toArray(ClientMessage.Builder[]::new));
            long sentOn = server.ask(world -> world.tick());
            TestServer.until(
                    "the batches have had time to run", () -> server.ask(world -> world.tick()) > sentOn + 100);

            assertThat(host.reply(159).getResults(99).getInventoryCount()).isEqualTo(100);
        }
    }
}
