package dev.teem.server.replication;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.teem.content.Box;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.net.transport.GatewayLimits;
import java.time.Duration;

/**
 * Two observers of a scene on real sockets, whose copies of the scope are checked after every tick. One of them can be
 * made to stop reading.
 */
public final class Spectators implements AutoCloseable {
    private static final ServerMessage FILLER = ServerMessage.newBuilder()
            .setReply(Reply.newBuilder().setFailure(Failure.newBuilder().setMessage("x".repeat(256 << 10))))
            .build();

    private final ReplicationFixture fixture;
    private final CheckedClient stallingClient;

    public Spectators(Scene scene, String space, Box cells) {
        fixture = new ReplicationFixture(
                GatewayLimits.DEFAULT.with(new GatewayLimits.Output(1 << 20, Duration.ofMinutes(5), 256L << 20)),
                scene);
        fixture.watch(fixture.connectAs(Role.OBSERVER), space, cells, 0);
        stallingClient = fixture.connectAs(Role.OBSERVER);
        fixture.watch(stallingClient, space, cells, 0);
        scene.runTicks(1);
    }

    /**
     * Makes the second observer stop reading, or resume. Returns true if it is now stalled, which means so far behind
     * that the server skips its frames.
     */
    public boolean stallOrResume() {
        if (stallingClient.reads) {
            while (!stallingClient.connection.isBehind()) {
                fixture.sendNow(stallingClient, FILLER);
            }
        } else {
            fixture.sendNow(stallingClient, CheckedClient.END_OF_TICK);
            while (!CheckedClient.END_OF_TICK.equals(requireNonNull(stallingClient.read()))) {
                stallingClient.messages.removeIf(FILLER::equals);
            }
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> !stallingClient.connection.isBehind());
        }
        stallingClient.reads = !stallingClient.reads;
        return !stallingClient.reads;
    }

    @Override
    public void close() {
        fixture.close();
    }
}
