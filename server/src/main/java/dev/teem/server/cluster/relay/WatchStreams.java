package dev.teem.server.cluster.relay;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.Role;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Framing;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.transport.SocketConnection;
import dev.teem.server.replication.Replication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The front's side of the relay for watchers. A watcher's session stays on its front, with its batches, replies and
 * events, and only the frames of its watch come through a stream. This node's tick sees each watch request first, and
 * says if the space is elsewhere. When a watch is interrupted, because its space has moved or its owner is lost, the
 * request is made again on the client's behalf. Tick thread only.
 */
final class WatchStreams {
    /** How long a watch waits before it looks for its space again. */
    private static final int RETRIES_PER_SECOND = 10;

    /**
     * A host's events wait for the tick of its watch's owner. If that falls this far behind, the watch starts afresh,
     * which lets the events through.
     */
    private static final int MAX_OWNER_LAG_SECONDS = 2;

    private static final Refusal REPLACED =
            Refusal.unavailable("The space was moving to another node, and a later request has replaced this watch.");

    /** The watch of one client. */
    private static final class Watch {
        final SocketConnection connection;

        /** The last request that has succeeded, unless it ended the watch. */
        @Nullable
        Subscribe current;

        /** Requests are numbered as they leave this node's tick, since several owners may answer out of order. */
        long lastNumber;

        long currentNumber;

        /** The stream whose frames the client gets. */
        @Nullable
        WatchStream stream;

        /** The latest request, if it has not found its space and must be made again. */
        @Nullable
        ClientMessage retry;

        long retryTick;

        Watch(SocketConnection connection) {
            this.connection = connection;
        }
    }

    /** A request whose reply the owner has yet to send. */
    private record Pending(long number, ClientMessage request, ClientMessage sent) {}

    private static final class WatchStream extends FrontStream {
        final Watch watch;
        final long openingTick;
        /** By the request id that the owner was sent. */
        final Map<Integer, Pending> pending = new LinkedHashMap<>();

        WatchStream(Watch watch, RelayLink link, long id, long openingTick) {
            super(watch.connection, link, id);
            this.openingTick = openingTick;
            this.watch = watch;
        }

        /** A stream that has been replaced stays open only for its replies. */
        boolean isCurrent() {
            return equals(watch.stream);
        }
    }

    private final World world;
    private final LocalSessions sessions;
    private final Gateway gateway;
    private final Replication replication;
    private final RelayLinks links;
    private final Map<ClientConnection, Watch> watches = new LinkedHashMap<>();
    private final Map<Long, WatchStream> byId = new LinkedHashMap<>();

    WatchStreams(World world, LocalSessions sessions, Gateway gateway, Replication replication, RelayLinks links) {
        this.world = world;
        this.sessions = sessions;
        this.gateway = gateway;
        this.replication = replication;
        this.links = links;
    }

    /** Records a request that this node's own tick has applied. */
    void onApplied(SocketConnection connection, Subscribe subscribe) {
        Watch watch = beginRequest(connection);
        watch.current = subscribe.hasWatch() ? subscribe : null;
        watch.currentNumber = watch.lastNumber;
        replaceStream(watch, null);
    }

    /** Sends a request to the node that has its space. */
    void watchAt(SocketConnection connection, ClientMessage request, long node) {
        Watch watch = beginRequest(connection);
        RelayLink link = links.to(node);
        if (link == null) {
            replaceStream(watch, null);
            retryLater(watch, request);
            return;
        }
        WatchStream stream = watch.stream;
        if (stream == null || !stream.link.equals(link)) {
            // An observer's frames have no saved tick. The framing is the simplest one, since this node unpacks them.
            var identity = new Identity(connection.identity().subject(), Role.OBSERVER, false);
            var opening = new RelayMessage.Opening(
                    identity, Framing.TCP, watch.connection.readsPackedMotions(), null, Replication.NO_CATALOG);
            stream = new WatchStream(watch, link, links.openStream(link, opening), world.tick());
            byId.put(stream.id, stream);
            replaceStream(watch, stream);
        }
        var sent =
                request.toBuilder().setRequestId(requestIdOf(watch.lastNumber)).build();
        stream.pending.put(sent.getRequestId(), new Pending(watch.lastNumber, request, sent));
        stream.send(sent);
    }

    /** The id is never 0, which would ask for no reply. */
    private static int requestIdOf(long number) {
        return (int) (number % Integer.MAX_VALUE) + 1;
    }

    private Watch beginRequest(SocketConnection connection) {
        Watch watch = watches.computeIfAbsent(connection, unused -> new Watch(connection));
        watch.lastNumber++;
        if (watch.retry != null) {
            sessions.answerWatch(connection, watch.retry.getRequestId(), REPLACED);
            watch.retry = null;
        }
        return watch;
    }

    private void retryLater(Watch watch, ClientMessage request) {
        watch.retry = request;
        watch.retryTick = world.tick() + world.services().clock().tickRate() / RETRIES_PER_SECOND;
    }

    private void replaceStream(Watch watch, @Nullable WatchStream next) {
        WatchStream last = watch.stream;
        watch.stream = next;
        if (next != null) {
            replication.followRelayedWatch(watch.connection, world.tick());
        } else if (last != null) {
            watch.connection.followTicks(gateway::tick);
            replication.endRelayedWatch(watch.connection);
        }
        if (last != null && last.pending.isEmpty()) {
            close(last);
        }
    }

    /** Passes on the owner's frames and catalogs, and handles its replies. */
    void onOutput(RelayMessage.Entry entry) {
        WatchStream stream = byId.get(entry.stream());
        if (stream == null) {
            return;
        }
        var in = CodedInputStream.newInstance(entry.payload().duplicate());
        try {
            while (!in.isAtEnd()) {
                byte[] message = in.readByteArray();
                var body = CodedInputStream.newInstance(message);
                int field = WireFormat.getTagFieldNumber(body.readTag());
                if (field == ServerMessage.REPLY_FIELD_NUMBER) {
                    onReply(stream, Reply.parseFrom(body.readByteArray()));
                } else if (stream.isCurrent() && field == ServerMessage.FRAME_FIELD_NUMBER) {
                    stream.followOwner();
                    replication.followRelayedWatch(stream.connection, stream.link.handledTick);
                    replication.sendRelayedFrame(
                            stream.connection, body.readByteArray(), message.length == entry.value());
                } else if (stream.isCurrent()) {
                    gateway.outbox().send(stream.connection, message);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void onReply(WatchStream stream, Reply reply) {
        Pending pending = stream.pending.remove(reply.getRequestId());
        if (pending == null) {
            return;
        }
        stream.release(pending.sent);
        Watch watch = stream.watch;
        if (reply.getFailure().getCode() == Failure.Code.CODE_UNAVAILABLE) {
            onSpaceMissed(watch, pending);
        } else {
            if (!reply.hasFailure() && pending.number > watch.currentNumber) {
                watch.current = pending.request.getSubscribe();
                watch.currentNumber = pending.number;
            }
            Refusal refusal = reply.hasFailure() ? ProtoMapper.refusal(reply.getFailure()) : null;
            if (refusal != null) {
                onRefused(watch.connection, pending.request.getSubscribe());
            }
            sessions.answerWatch(watch.connection, pending.request.getRequestId(), refusal);
        }
        if (!stream.isCurrent() && stream.pending.isEmpty()) {
            close(stream);
        }
    }

    /** Gives up a watch that cannot be restored, as when its space has been deleted. */
    void onRefused(ClientConnection connection, Subscribe subscribe) {
        Watch watch = watches.get(connection);
        if (watch != null && Objects.equals(subscribe, watch.current) && !replication.isWatching(connection)) {
            watch.current = null;
        }
    }

    private void onSpaceMissed(Watch watch, Pending pending) {
        if (pending.number == watch.lastNumber) {
            retryLater(watch, pending.request);
        } else {
            sessions.answerWatch(watch.connection, pending.request.getRequestId(), REPLACED);
        }
    }

    /** Ends a stream that the owner has closed, or whose output has been dropped. */
    void onEnded(long id) {
        WatchStream stream = byId.get(id);
        if (stream != null) {
            stream.pending.values().forEach(pending -> onSpaceMissed(stream.watch, pending));
            close(stream);
            if (stream.isCurrent()) {
                replaceStream(stream.watch, null);
            }
        }
    }

    void onLinkDown(RelayLink link) {
        byId.values().stream()
                .filter(stream -> stream.link.equals(link))
                .toList()
                .forEach(stream -> onEnded(stream.id));
    }

    void onClosed(ClientConnection connection) {
        Watch watch = watches.remove(connection);
        if (watch != null) {
            byId.values().stream()
                    .filter(stream -> stream.watch.equals(watch))
                    .toList()
                    .forEach(this::close);
        }
    }

    private void close(WatchStream stream) {
        if (byId.remove(stream.id) != null) {
            stream.link.add(RelayMessage.Kind.CLOSE, stream.id, 0);
            stream.pending.values().forEach(pending -> stream.release(pending.sent));
            stream.pending.clear();
        }
    }

    /** Follows the owners' ticks, and makes the requests that restore interrupted watches. */
    void beforeTick() {
        for (Watch watch : watches.values()) {
            WatchStream stream = watch.stream;
            if (stream != null && holdsUpEvents(stream)) {
                onEnded(stream.id);
                continue; // This tick sends the events.
            } else if (stream != null && stream.hasHadOutput) {
                replication.followRelayedWatch(watch.connection, stream.link.handledTick);
            }
            ClientMessage request = world.tick() < watch.retryTick ? null : requestToRepeat(watch);
            if (request != null && !sessions.hasPendingWatch(watch.connection)) {
                watch.retry = null;
                sessions.submit(watch.connection, request);
            }
        }
    }

    private boolean holdsUpEvents(WatchStream stream) {
        long ownerTick = stream.hasHadOutput ? stream.link.handledTick : stream.openingTick;
        return stream.connection.identity().role().mayHost()
                && !stream.connection.isBehind()
                && world.services().clock().hasPassed(ownerTick, MAX_OWNER_LAG_SECONDS);
    }

    private @Nullable ClientMessage requestToRepeat(Watch watch) {
        if (watch.retry != null) {
            return watch.retry;
        } else if (watch.current != null && watch.stream == null && !replication.isWatching(watch.connection)) {
            return ClientMessage.newBuilder().setSubscribe(watch.current).build();
        }
        return null;
    }

    void afterTick() {
        byId.values().forEach(FrontStream::reportUnread);
    }
}
