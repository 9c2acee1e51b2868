package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.cluster.link.NodeLinks;
import dev.teem.server.cluster.relay.LocalSessions;
import dev.teem.server.cluster.relay.Relay;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Resume;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.transport.Inbound;
import dev.teem.server.replication.Replication;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Connects a node's {@link ClientSessions} to its {@link Relay}. It opens the sessions that come from other nodes, and
 * passes on those that leave. Tick thread only.
 */
final class RelayedSessions implements LocalSessions, SessionRelay {
    private final ClientSessions sessions;
    private final Gateway gateway;
    private final Replication replication;
    private final PendingReplies pendingReplies;
    private final Relay relay;

    /** What the relay has brought for the next tick. */
    private final List<Input> relayedInputs = new ArrayList<>();

    RelayedSessions(ServerParts server, NodeLinks links) {
        sessions = server.sessions();
        gateway = server.gateway();
        replication = server.replication();
        pendingReplies = server.pendingReplies();
        relay = new Relay(server.world(), this, gateway, replication, links, server.wake());
    }

    Relay relay() {
        return relay;
    }

    @Override
    public void resume(ClientConnection connection, Resume resume, long catalogHash) {
        ClientSession session = sessions.add(connection);
        session.catalogHash = catalogHash;
        if (resume.isWelcomed() || sessions.checkJoinQuota(session, resume.account(), resume.normalized())) {
            relayedInputs.add(new Input.Resumed(session.id(), resume));
        }
    }

    @Override
    public void abandon(Resume resume) {
        long id = gateway.nextId();
        relayedInputs.add(new Input.Resumed(id, resume));
        relayedInputs.add(new Input.Leave(id));
    }

    @Override
    public void openWatcher(ClientConnection connection) {
        sessions.add(connection).welcomed = true;
        replication.takeOver(connection, null, Replication.NO_CATALOG);
    }

    @Override
    public void submit(ClientConnection connection, ClientMessage message) {
        sessions.receive(Inbound.Received.unbudgeted(connection, message), relayedInputs);
    }

    @Override
    public void leave(ClientConnection connection) {
        sessions.leave(connection, relayedInputs);
    }

    @Override
    public @Nullable List<ClientMessage> detach(ClientConnection connection) {
        ClientSession session = sessions.detach(connection.id());
        return session == null ? null : session.takeHeld();
    }

    @Override
    public boolean hasPendingWatch(ClientConnection connection) {
        ClientSession session = sessions.find(connection.id());
        return session != null && session.hasPendingWatch();
    }

    @Override
    public void answerWatch(ClientConnection connection, int requestId, @Nullable Refusal refusal) {
        sessions.answerWatch(connection, requestId, refusal);
    }

    @Override
    public void sendDueReplies(long savedTick, boolean diskFails) {
        pendingReplies.releaseCommitted(savedTick, diskFails);
        gateway.outbox().flush();
    }

    @Override
    public void drainTo(List<Input> inputs) {
        relay.beforeTick();
        inputs.addAll(relayedInputs);
        relayedInputs.clear();
    }

    @Override
    public void forward(ClientConnection connection, ClientMessage request) {
        relay.forward(connection, request);
    }

    @Override
    public void onClosed(ClientConnection connection) {
        relay.onClosed(connection);
    }

    @Override
    public void beginMoves(List<SessionEvent> events) {
        for (var event : events) {
            if (event instanceof SessionEvent.Moved moved) {
                beginMove(moved);
            }
        }
    }

    /** The session stays until the relay detaches it, to get the replies that it is owed and to hold its messages. */
    private void beginMove(SessionEvent.Moved moved) {
        ClientSession session = sessions.find(moved.session());
        if (session == null) {
            relay.onMoved(moved, null, Replication.NO_CATALOG);
            return;
        }
        long catalogHash = session.welcomed ? replication.handOver(session.connection) : session.catalogHash;
        session.welcomed = false;
        session.player = null;
        relay.onMoved(moved, session.connection, catalogHash);
    }

    @Override
    public void watchElsewhere(ClientConnection connection, ClientMessage request, long node) {
        relay.watchElsewhere(connection, request, node);
    }

    @Override
    public void onWatchAnswered(ClientConnection connection, Subscribe subscribe, boolean applied) {
        relay.onWatchAnswered(connection, subscribe, applied);
    }

    @Override
    public void flush() {
        relay.flush();
    }
}
