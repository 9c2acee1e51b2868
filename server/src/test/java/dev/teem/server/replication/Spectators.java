package dev.teem.server.replication;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.teem.content.Box;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.net.Limits;
import java.time.Duration;

/**
 * Two observers of a scene on real sockets, whose copies of the scope are checked after every tick. One of them can be
 * made to stop reading.
 */
public final class Spectators implements AutoCloseable {
    private static final ServerMessage BALLAST = ServerMessage.newBuilder()
            .setReply(Reply.newBuilder().setFailure(Failure.newBuilder().setMessage("x".repeat(256 << 10))))
            .build();

    private final Theater theater;
    private final Client fickle;

    public Spectators(Scene scene, String space, Box cells) {
        theater =
                new Theater(Limits.DEFAULT.with(new Limits.Output(1 << 20, Duration.ofMinutes(5), 256L << 20)), scene);
        theater.watch(theater.enter(Role.OBSERVER), space, cells, 0);
        fickle = theater.enter(Role.OBSERVER);
        theater.watch(fickle, space, cells, 0);
        scene.runTicks(1);
    }

    /**
     * Makes the second observer stop reading, or resume. Returns true if it is now stalled, which means so far behind
     * that the server skips its frames.
     */
    public boolean stallOrResume() {
        if (fickle.reads) {
            while (!fickle.connection.isBehind()) {
                theater.sendNow(fickle, BALLAST);
            }
        } else {
            theater.sendNow(fickle, Client.END_OF_TICK);
            while (!Client.END_OF_TICK.equals(requireNonNull(fickle.read()))) {
                fickle.messages.removeIf(BALLAST::equals);
            }
            await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> !fickle.connection.isBehind());
        }
        fickle.reads = !fickle.reads;
        return !fickle.reads;
    }

    @Override
    public void close() {
        theater.close();
    }
}
