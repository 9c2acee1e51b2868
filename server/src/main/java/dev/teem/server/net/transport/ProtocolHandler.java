package dev.teem.server.net.transport;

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
import dev.teem.server.auth.AuthResult;
import dev.teem.server.auth.Role;
import dev.teem.server.net.host.HostBatches;
import dev.teem.server.net.request.RequestValidator;
import dev.teem.server.net.validation.BatchPreScanner;
import dev.teem.server.net.validation.Failures;
import dev.teem.server.net.validation.FieldChecks;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Interprets one socket's messages: first the Hello, which authenticates the client, and then requests. Pings and
 * invalid requests are answered here, and the rest go to the tick thread through the {@link Inbox}. Event loop only.
 */
final class ProtocolHandler {
    private static final int PROTOCOL_VERSION = 1;

    /** Discards unknown fields, which would take many times their size in heap and are never read. */
    private static final Parser<ClientMessage> PARSER = DiscardUnknownFieldsParser.wrap(ClientMessage.parser());

    /**
     * A player's message is pre-scanned only from this size on, so that a forbidden batch is refused without being
     * parsed.
     */
    private static final int MIN_PRE_SCAN_PLAYER_BYTES = 4096;

    private final Gateway gateway;
    private final SocketSession session;
    private @Nullable SocketConnection connection;
    private boolean awaitingAuth;

    /** The pre-scan of the message that is waiting for memory, kept so that the message is scanned only once. */
    private @Nullable BatchPreScanner pendingScan;

    ProtocolHandler(Gateway gateway, SocketSession session) {
        this.gateway = gateway;
        this.session = session;
    }

    boolean isAdmitted() {
        return connection != null;
    }

    boolean isAwaitingAuth() {
        return awaitingAuth;
    }

    /**
     * Handles one message. Returns false if there is no memory to parse it yet, in which case the same message must be
     * offered again.
     */
    boolean tryHandle(byte[] bytes, int length) {
        try {
            if (connection != null) {
                return tryHandleRequest(connection, bytes, length);
            }
            handleHello(PARSER.parseFrom(bytes, 0, length));
        } catch (InvalidProtocolBufferException e) {
            session.close(Failures.malformed("the bytes do not decode as a ClientMessage"), Disconnect.MALFORMED);
        }
        return true;
    }

    void onClosed() {
        if (connection != null) {
            connection.markClosed();
            gateway.inbox().add(new Inbound.Closed(connection));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Authentication never completes exceptionally.
    private void handleHello(ClientMessage message) {
        if (!gateway.slots.markHelloReceived(session)) {
            session.evictForNewConnection();
            return;
        }
        Hello hello = message.getHello();
        Failure speciesFailure = FieldChecks.name("species", hello.getSpecies());
        if (!message.hasHello()) {
            session.close(
                    Failures.of(Code.CODE_UNAUTHENTICATED, "the first message must be a Hello"),
                    Disconnect.UNAUTHENTICATED);
        } else if (hello.getProtocolVersion() != PROTOCOL_VERSION) {
            String versions = "protocol version %s is not supported: this server speaks version %d"
                    .formatted(Integer.toUnsignedString(hello.getProtocolVersion()), PROTOCOL_VERSION);
            session.close(Failures.of(Code.CODE_UNSUPPORTED, versions), Disconnect.UNSUPPORTED);
        } else if (speciesFailure != null) {
            session.close(speciesFailure, Disconnect.OVERSIZED);
        } else {
            CompletableFuture<AuthResult> authentication =
                    gateway.authenticator.admit(hello.getToken(), hello.getGuestName());
            if (authentication.isDone()) {
                onAuthResult(message, authentication.join());
            } else {
                awaitingAuth = true;
                authentication.thenAccept(result -> session.loop.execute(() -> {
                    awaitingAuth = false;
                    onAuthResult(message, result);
                    session.resume();
                }));
            }
        }
    }

    private void onAuthResult(ClientMessage hello, AuthResult result) {
        if (result instanceof AuthResult.Refused refused) {
            switch (refused.cause()) {
                case CREDENTIALS ->
                    session.close(Failures.of(Code.CODE_UNAUTHENTICATED, refused.reason()), Disconnect.UNAUTHENTICATED);
                case SIZE -> session.close(Failures.limit(refused.reason()), Disconnect.OVERSIZED);
                case UNAVAILABLE ->
                    session.close(Failures.of(Code.CODE_UNAVAILABLE, refused.reason()), Disconnect.UNAVAILABLE);
            }
        } else if (result instanceof AuthResult.Admitted admitted && !session.isClosing()) {
            connection = new SocketConnection(
                    gateway.nextId(), admitted.identity(), hello.getHello().getPackedMotions(), session, gateway::tick);
            session.admit(admitted.identity().role());
            gateway.inbox().add(new Inbound.Opened(connection, hello.getHello().getSpecies()));
            reply(hello.getRequestId(), null);
        }
    }

    private boolean tryHandleRequest(ClientConnection from, byte[] bytes, int length)
            throws InvalidProtocolBufferException {
        Role role = from.identity().role();
        BatchPreScanner scan = pendingScan;
        if (scan == null && (role.mayHost() || length >= MIN_PRE_SCAN_PLAYER_BYTES)) {
            scan = new BatchPreScanner(bytes, length);
            Failure failure = RequestValidator.check(role, scan);
            if (failure != null) {
                reply(scan.requestId(), failure);
                return true;
            }
        }
        int heapBytes =
                InboundLimiter.MESSAGE_OVERHEAD_BYTES + (scan != null && role.mayHost() ? scan.heapBytes() : length);
        if (!session.limiter.tryStart(heapBytes)) {
            pendingScan = scan;
            return false;
        }
        pendingScan = null;
        boolean passedOn = false;
        try {
            passedOn = dispatchRequest(from, PARSER.parseFrom(bytes, 0, length), heapBytes);
        } finally {
            if (!passedOn) {
                session.limiter.finish(heapBytes);
            }
        }
        return true;
    }

    /** Answers a request here, or passes it to the tick and returns true. */
    private boolean dispatchRequest(ClientConnection from, ClientMessage message, int heapBytes) {
        Failure failure = RequestValidator.check(from.identity().role(), message);
        Map<Integer, Failure> commandFailures = Map.of();
        if (failure == null && message.hasHost()) {
            commandFailures = HostBatches.checkEach(message.getHost());
            failure = HostBatches.checkEditedCells(message.getHost(), commandFailures);
        }
        if (failure != null) {
            reply(message.getRequestId(), failure);
        } else if (message.hasPing()) {
            var pong = Pong.newBuilder().setNonce(message.getPing().getNonce()).setTick(tick());
            session.sendQueue.addLocalReply(
                    ServerMessage.newBuilder().setPong(pong).build());
            reply(message.getRequestId(), null);
        } else {
            gateway.inbox().add(new Inbound.Received(from, message, commandFailures, heapBytes));
            return true;
        }
        return false;
    }

    private long tick() {
        return connection == null ? gateway.tick() : connection.tick();
    }

    /** Sends a Reply. A request without an id gets none unless it hit a limit, which is always reported. */
    private void reply(int requestId, @Nullable Failure failure) {
        if (requestId == 0 && (failure == null || !Failures.isAlwaysReported(failure.getCode()))) {
            return;
        }
        var reply = Reply.newBuilder().setRequestId(requestId).setTick(tick());
        if (failure != null) {
            reply.setFailure(failure);
        }
        session.sendQueue.addLocalReply(
                ServerMessage.newBuilder().setReply(reply).build());
    }
}
