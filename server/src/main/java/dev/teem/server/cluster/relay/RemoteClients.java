package dev.teem.server.cluster.relay;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.player.Resume;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.request.RequestValidator;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.validation.Failures;
import dev.teem.server.replication.Replication;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The owner's side of the relay. It gives each stream from a front an ordinary session. Tick thread only. */
final class RemoteClients {
    static final Failure UNREADABLE =
            Failures.of(Failure.Code.CODE_UNAVAILABLE, "Two nodes of different releases do not understand each other.");

    private static final Failure NOT_HERE =
            Failures.of(Failure.Code.CODE_UNAVAILABLE, "The space has moved to another node.");

    private record StreamKey(RelayLink link, long stream) {}

    private final LocalSessions sessions;
    private final Gateway gateway;
    private final Replication replication;
    private final RelayPayloads payloads;
    private final Map<StreamKey, RemoteClient> clients = new LinkedHashMap<>();

    /** The clients that this node has closed since the last flush. */
    private final List<RemoteClient> closing = new ArrayList<>();

    /** The latest tick that a client may have seen before its stream was opened. */
    private long highestOpeningTick;

    RemoteClients(LocalSessions sessions, Gateway gateway, Replication replication, RelayPayloads payloads) {
        this.sessions = sessions;
        this.gateway = gateway;
        this.replication = replication;
        this.payloads = payloads;
    }

    boolean isEmpty() {
        return clients.isEmpty();
    }

    long highestOpeningTick() {
        return highestOpeningTick;
    }

    void open(RelayLink link, RelayMessage.Entry entry) {
        var opening = payloads.openings().read(entry);
        if (opening == null) {
            var goodbye =
                    new RelayMessage.Goodbye(UNREADABLE.getCodeValue(), UNREADABLE.getMessage(), Disconnect.ERROR);
            link.add(
                    RelayMessage.Kind.END,
                    entry.stream(),
                    0,
                    payloads.goodbyes().write(goodbye));
            return;
        }
        highestOpeningTick = Math.max(highestOpeningTick, entry.value());
        var client = new RemoteClient(gateway.nextId(), opening, link, entry.stream(), closing);
        clients.put(new StreamKey(link, entry.stream()), client);
        Resume resume = opening.resume();
        if (resume == null) {
            sessions.openWatcher(client);
        } else {
            sessions.resume(client, resume, opening.catalogHash());
        }
    }

    /** Handles an entry for an open stream. A stream that has ended here may still get some. */
    void handle(RelayLink link, RelayMessage.Entry entry) {
        RemoteClient client = clients.get(new StreamKey(link, entry.stream()));
        if (client == null) {
            return;
        }
        switch (entry.kind()) {
            case REQUEST -> submit(client, entry.payload());
            case UNREAD -> client.unreadBytes = entry.value();
            case BEHIND -> client.behind = entry.value() != 0;
            case CLOSE -> letGo(client);
            default -> throw new IllegalArgumentException(entry.kind() + " is not for an owner's stream");
        }
    }

    /** The front has checked the request, but may be of a later release that knows more kinds. */
    private void submit(RemoteClient client, ByteBuffer payload) {
        try {
            var message = ClientMessage.parseFrom(payload.duplicate());
            if (RequestValidator.check(client.identity().role(), message) != null) {
                client.close(UNREADABLE, Disconnect.ERROR);
            } else if (client.isOpen()) {
                client.received++;
                sessions.submit(client, message);
            }
        } catch (InvalidProtocolBufferException e) {
            client.close(UNREADABLE, Disconnect.ERROR);
        }
    }

    /** Ends a player's stream with a move. The front sends the requests that were not taken to the next node. */
    void move(RemoteClient client, RelayMessage.Move move, int notTaken) {
        remove(client);
        client.link.add(
                RelayMessage.Kind.MOVED,
                client.stream,
                client.received - notTaken,
                payloads.moves().write(move));
    }

    /** Answers a watch of a space that is not here. The front then looks for the space again. */
    void refuseWatch(RemoteClient client, int requestId) {
        sessions.answerWatch(client, requestId, ProtoMapper.refusal(NOT_HERE));
    }

    /** Ends the streams of watchers who have nothing left to see here, and whose replies have been written. */
    void endFinishedWatches() {
        for (RemoteClient client : clients.values()) {
            if (!client.identity().role().hasAvatar()
                    && !client.isBehind()
                    && !replication.isWatching(client)
                    && !sessions.hasPendingWatch(client)) {
                client.close(NOT_HERE);
            }
        }
    }

    void afterTick() {
        for (RemoteClient client : clients.values()) {
            client.confirmRequests();
            client.link.announceTick();
        }
    }

    /** Sends the Goodbyes. Call it after the outbox has been flushed. */
    void sendGoodbyes() {
        for (RemoteClient client : closing) {
            client.link.add(
                    RelayMessage.Kind.END, client.stream, 0, payloads.goodbyes().write(client.goodbye()));
            letGo(client);
        }
        closing.clear();
    }

    void onLinkDown(RelayLink link) {
        clients.values().stream()
                .filter(client -> client.link.equals(link))
                .toList()
                .forEach(this::letGo);
    }

    private void letGo(RemoteClient client) {
        if (remove(client)) {
            sessions.leave(client);
        }
    }

    private boolean remove(RemoteClient client) {
        client.end();
        return clients.remove(new StreamKey(client.link, client.stream)) != null;
    }
}
