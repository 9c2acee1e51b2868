package dev.teem.server.cluster.relay;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.transport.RelayedOutput;
import dev.teem.server.net.transport.SocketConnection;
import dev.teem.server.net.validation.Failures;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The front's side of the relay for players whose sessions are on other nodes. It keeps each request until the owner's
 * tick has had it, so that after a move exactly the others go to the next owner. Tick thread only, unless a method says
 * otherwise.
 */
final class PlayerStreams {
    private static final Failure OWNER_LOST =
            Failures.of(Failure.Code.CODE_UNAVAILABLE, "The node that has this player's space is gone.");

    private static final class PlayerStream extends FrontStream {
        /** The move that has brought the session to this stream. */
        final RelayMessage.Move move;

        final ArrayDeque<ClientMessage> unconfirmed = new ArrayDeque<>(2);
        long taken;

        /** Whether the owner's tick is known to have had the resume. */
        boolean opened;

        PlayerStream(SocketConnection connection, RelayLink link, long id, RelayMessage.Move move) {
            super(connection, link, id);
            this.move = move;
        }

        void confirm(long count) {
            opened = true;
            for (; taken < count; taken++) {
                release(unconfirmed.remove());
            }
        }
    }

    private final LocalSessions sessions;
    private final Gateway gateway;
    private final RelayLinks links;
    private final RelayPayloads payloads;

    /** The links' thread reads this map too. */
    private final Map<Long, PlayerStream> byId = new ConcurrentHashMap<>();

    private final Map<ClientConnection, PlayerStream> byConnection = new LinkedHashMap<>();

    PlayerStreams(LocalSessions sessions, Gateway gateway, RelayLinks links, RelayPayloads payloads) {
        this.sessions = sessions;
        this.gateway = gateway;
        this.links = links;
        this.payloads = payloads;
    }

    /**
     * Takes a session to its next node, followed by the requests that the last node has not run. If there is no link to
     * that node, this node's tick gets the session, and finds out where it belongs.
     */
    void follow(SocketConnection connection, RelayMessage.Move move, Iterable<ClientMessage> requests) {
        RelayLink link = links.to(move.node());
        if (link == null) {
            connection.followTicks(gateway::tick);
            sessions.resume(connection, move.resume(), move.catalogHash());
            requests.forEach(request -> sessions.submit(connection, request));
            return;
        }
        var opening = new RelayMessage.Opening(
                connection.identity(),
                connection.framing(),
                connection.readsPackedMotions(),
                move.resume(),
                move.catalogHash());
        var stream = new PlayerStream(connection, link, links.openStream(link, opening), move);
        byId.put(stream.id, stream);
        byConnection.put(connection, stream);
        requests.forEach(request -> forward(connection, request));
    }

    /** Ends a move whose client has gone. Hosts know a welcomed player as online until the next node has seen this. */
    void abandon(RelayMessage.Move move) {
        if (!move.resume().isWelcomed()) {
            return;
        }
        RelayLink link = links.to(move.node());
        if (link == null) {
            sessions.abandon(move.resume());
        } else {
            link.add(RelayMessage.Kind.ABANDON, 0, 0, payloads.resumes().write(move.resume()));
        }
    }

    void forward(ClientConnection connection, ClientMessage request) {
        PlayerStream stream = byConnection.get(connection);
        if (stream != null) {
            stream.unconfirmed.add(request);
            stream.send(request);
        }
    }

    /** Adds an owner's output to what goes to the sockets. Returns false if it is not for a player. Links' thread only. */
    boolean tryPassOn(RelayLink link, RelayMessage.Entry entry, RelayedOutput output) {
        PlayerStream stream = byId.get(entry.stream());
        // A stream of an earlier link to the same node has lost output, and is about to be closed.
        if (stream == null || !stream.link.equals(link)) {
            return false;
        }
        stream.followOwner();
        output.add(stream.connection, entry.payload().duplicate(), (int) entry.value());
        return true;
    }

    void onTaken(RelayMessage.Entry entry) {
        PlayerStream stream = byId.get(entry.stream());
        if (stream != null) {
            stream.confirm(entry.value());
        }
    }

    void onMoved(RelayMessage.Entry entry) {
        PlayerStream stream = byId.get(entry.stream());
        var move = payloads.moves().read(entry);
        if (stream != null) {
            stream.confirm(entry.value());
            remove(stream);
            if (move == null) {
                stream.connection.close(RemoteClients.UNREADABLE, Disconnect.ERROR);
            } else {
                follow(stream.connection, move, stream.unconfirmed);
            }
        } else if (move != null) {
            abandon(move);
        }
    }

    void onEnded(RelayMessage.Entry entry) {
        PlayerStream stream = byId.get(entry.stream());
        if (stream == null) {
            return;
        }
        remove(stream);
        var goodbye = payloads.goodbyes().read(entry);
        if (goodbye == null) {
            stream.connection.close(RemoteClients.UNREADABLE, Disconnect.ERROR);
        } else {
            var failure = Failure.newBuilder().setCodeValue(goodbye.code()).setMessage(goodbye.message());
            stream.connection.close(failure.build(), goodbye.reason());
        }
    }

    void onClosed(ClientConnection connection) {
        PlayerStream stream = byConnection.get(connection);
        if (stream != null) {
            remove(stream);
            stream.link.add(RelayMessage.Kind.CLOSE, stream.id, 0);
        }
    }

    /** A node that has left in order has said all that it did, so a stream that it never opened can go elsewhere. */
    void onLinkDown(RelayLink link, boolean orderly) {
        for (PlayerStream stream : List.copyOf(byConnection.values())) {
            if (stream.link.equals(link)) {
                remove(stream);
                if (orderly && !stream.opened) {
                    follow(stream.connection, stream.move, stream.unconfirmed);
                } else {
                    stream.connection.close(OWNER_LOST);
                }
            }
        }
    }

    void afterTick() {
        byConnection.values().forEach(FrontStream::reportUnread);
    }

    private void remove(PlayerStream stream) {
        byId.remove(stream.id);
        byConnection.remove(stream.connection);
        stream.unconfirmed.forEach(stream::release);
    }
}
