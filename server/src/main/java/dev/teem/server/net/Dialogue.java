package dev.teem.server.net;

import com.google.protobuf.InvalidProtocolBufferException;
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

/** What a session's messages mean: first the Hello, then requests, each answered here or passed to the tick. */
final class Dialogue {
    private static final int PROTOCOL_VERSION = 1;

    private final Gateway gateway;
    private final Session session;
    private @Nullable Connection connection;
    private boolean awaitingVerdict;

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

    void take(byte[] bytes, int length) {
        if (connection != null && !session.heard()) {
            return;
        }
        try {
            if (connection == null) {
                greet(ClientMessage.parser().parseFrom(bytes, 0, length));
            } else if (!refusedUnparsed(connection.identity().role(), bytes, length)) {
                request(connection, ClientMessage.parser().parseFrom(bytes, 0, length), length);
            }
        } catch (InvalidProtocolBufferException e) {
            session.close(Failures.malformed("the bytes do not decode as a ClientMessage"), Disconnect.MALFORMED);
        }
    }

    void end() {
        if (connection != null) {
            connection.markClosed();
            gateway.inbox().add(new Inbound.Closed(connection));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A verdict never completes exceptionally.
    private void greet(ClientMessage message) {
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
            session.intake.admit(admitted.identity().role());
            session.admitted();
            gateway.inbox().add(new Inbound.Opened(connection, hello.getHello().getSpecies()));
            reply(hello.getRequestId(), null);
        }
    }

    private boolean refusedUnparsed(Role role, byte[] bytes, int length) throws InvalidProtocolBufferException {
        Outline outline = Outline.ofLargeBatch(bytes, length);
        if (outline == null) {
            return false;
        }
        Failure failure = Requests.checkBatchSize(role, outline.commands());
        if (failure != null) {
            reply(outline.requestId(), failure);
        }
        return failure != null;
    }

    private void request(Connection from, ClientMessage message, int length) {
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
            session.intake.started(length);
            gateway.inbox().add(new Inbound.Received(from, message, commandFailures, length));
        }
    }

    /** A request without an id asked for no answer, but nothing is dropped at a limit in silence. */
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
