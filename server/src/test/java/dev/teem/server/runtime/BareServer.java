package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.core.Changes;
import dev.teem.server.core.MemoryDisk;
import dev.teem.server.core.Tick;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.net.Switchboard;
import dev.teem.server.replication.Replication;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the server's whole message path, from bytes to the tick and back, as {@link TickLoop} does. It uses no sockets,
 * threads or files.
 */
final class BareServer implements AutoCloseable {
    final Switchboard switchboard;
    private final MemoryDisk disk = new MemoryDisk();
    private final Unsaved unsaved = new Unsaved();
    private final Tick tick;
    private final Sessions sessions;
    private List<Input> next = new ArrayList<>();
    private long savedTick;

    BareServer(Content content, Authenticator authenticator) {
        World world = disk.restore(content);
        switchboard = new Switchboard(authenticator);
        var gateway = switchboard.gateway();
        tick = new Tick(world, phase -> {});
        sessions = new Sessions(world, gateway, new Replication(world, gateway.outbox(), 1), unsaved);
    }

    void runTicks(int count) {
        for (int i = 0; i < count; i++) {
            sessions.drainTo(next);
            Changes changes = tick.run(next);
            next = new ArrayList<>();
            sessions.publish(changes, savedTick, false);
            serveFromDisk(changes);
            sessions.flush();
            switchboard.settle();
        }
    }

    private void serveFromDisk(Changes changes) {
        if (changes.checkpoint() != null) {
            disk.commit(changes.checkpoint());
            savedTick = changes.tick();
            next.add(new Input.DiskSaved(savedTick));
            unsaved.settle(savedTick, false);
        }
        changes.loads().forEach(load -> next.add(disk.answer(load)));
    }

    @Override
    public void close() {
        switchboard.close();
    }
}
