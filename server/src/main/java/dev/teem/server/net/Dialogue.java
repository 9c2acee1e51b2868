package dev.teem.server.net;

import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Hello;
import dev.teem.protocol.v1.Pong;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Verdict;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Interprets one socket's messages: first the Hello, which authenticates the client, and then requests. Pings and
 * invalid requests are answered here, and the rest go to the tick thread through the {@link Inbox}. Event loop only.
 */
final class Dialogue {
    private static final int PROTOCOL_VERSION = 1;

    /** Discards unknown fields, which would take many times their size in heap and are never read. */
    private static final Parser<ClientMessage> PARSER = DiscardUnknownFieldsParser.wrap(ClientMessage.parser());

    /**
     * A player's message is pre-scanned only from this size on, so that a forbidden batch is refused without being
     * parsed.
     */
    private static final int OUTLINED_PLAYER_BYTES = 4096;

    private final Gateway gateway;
    private final Session session;
    private @Nullable Connection connection;
    private boolean awaitingVerdict;

    /** The pre-scan of the message that is waiting for memory, kept so that the message is scanned only once. */
    private @Nullable Outline waitingOutline;

    Dialogue(Gateway gateway, Session session) {
        this.gateway = gateway;
        this.session = session;
    }

    boolean isAdmitted() {
        return connection != null;
    }

    boolean isAwaitingVerdict() {
        return awaitingVerdict;
    }

    /**
     * Handles one message. Returns false if there is no memory to parse it yet, in which case the same message must be
     * offered again.
     */
    boolean take(byte[] bytes, int length) {
        try {
            if (connection != null) {
                return takeRequest(connection, bytes, length);
            }
            greet(PARSER.parseFrom(bytes, 0, length));
        } catch (InvalidProtocolBufferException e) {
            session.close(Failures.malformed("the bytes do not decode as a ClientMessage"), Disconnect.MALFORMED);
        }
        return true;
    }

    void end() {
        if (connection != null) {
            connection.markClosed();
            gateway.inbox().add(new Inbound.Closed(connection));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Authentication never completes exceptionally.
    private void greet(ClientMessage message) {
        if (!gateway.seats.noteHello(session)) {
            session.makeWay();
            return;
        }
        Hello hello = message.getHello();
        Failure species = Bounds.name("species", hello.getSpecies());
        if (!message.hasHello()) {
            session.close(
                    Failures.of(Code.CODE_UNAUTHENTICATED, "the first message must be a Hello"),
                    Disconnect.UNAUTHENTICATED);
        } else if (hello.getProtocolVersion() != PROTOCOL_VERSION) {
            String versions = "protocol version %s is not supported: this server speaks version %d"
                    .formatted(Integer.toUnsignedString(hello.getProtocolVersion()), PROTOCOL_VERSION);
            session.close(Failures.of(Code.CODE_UNSUPPORTED, versions), Disconnect.UNSUPPORTED);
        } else if (species != null) {
            session.close(species, Disconnect.OVERSIZED);
        } else {
            CompletableFuture<Verdict> verdict = gateway.authenticator.admit(hello.getToken(), hello.getGuestName());
            if (verdict.isDone()) {
                judged(message, verdict.join());
            } else {
                awaitingVerdict = true;
                verdict.thenAccept(late -> session.lane.execute(() -> {
                    awaitingVerdict = false;
                    judged(message, late);
                    session.resume();
                }));
            }
        }
    }

    private void judged(ClientMessage hello, Verdict verdict) {
        if (verdict instanceof Verdict.Refused refused) {
            switch (refused.cause()) {
                case CREDENTIALS ->
                    session.close(Failures.of(Code.CODE_UNAUTHENTICATED, refused.reason()), Disconnect.UNAUTHENTICATED);
                case SIZE -> session.close(Failures.limit(refused.reason()), Disconnect.OVERSIZED);
                case UNAVAILABLE ->
                    session.close(Failures.of(Code.CODE_UNAVAILABLE, refused.reason()), Disconnect.UNAVAILABLE);
            }
        } else if (verdict instanceof Verdict.Admitted admitted && !session.isClosing()) {
            connection = new Connection(
                    gateway.nextId(), admitted.identity(), session.channel.remoteAddress(), session, session.backlog);
            session.admit(admitted.identity().role());
            gateway.inbox().add(new Inbound.Opened(connection, hello.getHello().getSpecies()));
            reply(hello.getRequestId(), null);
        }
    }

    private boolean takeRequest(Connection from, byte[] bytes, int length) throws InvalidProtocolBufferException {
        Role role = from.identity().role();
        Outline outline = waitingOutline;
        if (outline == null && (role.mayHost() || length >= OUTLINED_PLAYER_BYTES)) {
            outline = new Outline(bytes, length);
            Failure failure = Requests.check(role, outline);
            if (failure != null) {
                reply(outline.requestId(), failure);
                return true;
            }
        }
        int heapBytes =
                outline != null && role.mayHost() ? outline.heapBytes() : Intake.MESSAGE_OVERHEAD_BYTES + length;
        if (!session.intake.tryStart(heapBytes)) {
            waitingOutline = outline;
            return false;
        }
        waitingOutline = null;
        boolean passedOn = false;
        try {
            passedOn = request(from, PARSER.parseFrom(bytes, 0, length), heapBytes);
        } finally {
            if (!passedOn) {
                session.intake.finish(heapBytes);
            }
        }
        return true;
    }

    /** Answers a request here, or passes it to the tick and returns true. */
    private boolean request(Connection from, ClientMessage message, int heapBytes) {
        Failure failure = Requests.check(from.identity().role(), message);
        Map<Integer, Failure> commandFailures = Map.of();
        if (failure == null && message.hasHost()) {
            commandFailures = Commands.failures(message.getHost());
            failure = Commands.checkEditedCells(message.getHost(), commandFailures);
        }
        if (failure != null) {
            reply(message.getRequestId(), failure);
        } else if (message.hasPing()) {
            var pong = Pong.newBuilder().setNonce(message.getPing().getNonce()).setTick(gateway.tick());
            session.backlog.answer(ServerMessage.newBuilder().setPong(pong).build());
            reply(message.getRequestId(), null);
        } else {
            gateway.inbox().add(new Inbound.Received(from, message, commandFailures, heapBytes));
            return true;
        }
        return false;
    }

    /** Sends a Reply. A request without an id gets none unless it hit a limit, which is always reported. */
    private void reply(int requestId, @Nullable Failure failure) {
        if (requestId == 0 && (failure == null || failure.getCode() != Code.CODE_LIMIT)) {
            return;
        }
        var reply = Reply.newBuilder().setRequestId(requestId).setTick(gateway.tick());
        if (failure != null) {
            reply.setFailure(failure);
        }
        session.backlog.answer(ServerMessage.newBuilder().setReply(reply).build());
    }
}
