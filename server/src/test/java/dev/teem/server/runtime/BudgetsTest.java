package dev.teem.server.runtime;

import static dev.teem.server.runtime.Text.command;
import static dev.teem.server.runtime.Text.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.net.Limits;
import java.nio.file.Path;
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

            var refusals = flooder.heard().stream()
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
        var access = new ServerOptions.Access(false, Limits.DEFAULT.with(new Limits.Shared(1, 1, 256)), null, null);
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
}
