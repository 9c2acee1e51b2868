package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.core.MemoryDisk;
import dev.teem.server.core.Tick;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.net.transport.EmbeddedGateway;
import dev.teem.server.replication.Replication;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the server's whole message path, from bytes to the tick and back, as {@link TickLoop} does. It uses no sockets,
 * threads or files.
 */
final class EmbeddedServer implements AutoCloseable {
    final EmbeddedGateway embeddedGateway;
    private final MemoryDisk disk = new MemoryDisk();
    private final PendingReplies pendingReplies = new PendingReplies();
    private final Tick tick;
    private final ClientSessions sessions;
    private List<Input> next = new ArrayList<>();
    private long savedTick;

    EmbeddedServer(Content content, Authenticator authenticator) {
        World world = disk.restore(content);
        embeddedGateway = new EmbeddedGateway(authenticator);
        var gateway = embeddedGateway.gateway();
        tick = new Tick(world, phase -> {});
        sessions = new ClientSessions(world, gateway, new Replication(world, gateway.outbox(), 1), pendingReplies);
    }

    void runTicks(int count) {
        for (int i = 0; i < count; i++) {
            sessions.drainTo(next);
            TickOutput output = tick.run(next);
            next = new ArrayList<>();
            sessions.publish(output, savedTick, false);
            serveFromDisk(output);
            sessions.flush();
            embeddedGateway.runPendingTasks();
        }
    }

    private void serveFromDisk(TickOutput output) {
        if (output.checkpoint() != null) {
            disk.commit(output.checkpoint());
            savedTick = output.tick();
            next.add(new Input.DiskSaved(savedTick));
            pendingReplies.releaseCommitted(savedTick, false);
        }
        output.loads().forEach(load -> next.add(disk.answer(load)));
    }

    @Override
    public void close() {
        embeddedGateway.close();
    }
}
