package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Scope;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Hello;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A client on a plain socket, for tests that send what the Java client will not, or that check the order of messages.
 * It reads only when asked. It applies everything that it reads to a {@link Scope}, which throws on an inconsistent
 * frame.
 */
public final class RawClient implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 20_000;

    private final Socket socket;
    private final InputStream in;
    private final Scope scope = new Scope();
    private final List<ServerMessage> received = new ArrayList<>();
    private int lastRequestId;

    RawClient(int port, String token) {
        this(port, Hello.newBuilder().setToken(token));
    }

    RawClient(int port, Hello.Builder hello) {
        try {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            in = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        send(ClientMessage.newBuilder().setHello(hello.setProtocolVersion(1)));
    }

    /** Keeps the operating system from buffering tens of MiB for a client that reads nothing. */
    void limitReceiveBuffer() throws IOException {
        socket.setReceiveBufferSize(256 << 10);
    }

    /** Sends the messages as they are, in one write. */
    public void send(ClientMessage.Builder... messages) {
        try {
            var bytes = new ByteArrayOutputStream();
            for (var message : messages) {
                message.build().writeDelimitedTo(bytes);
            }
            bytes.writeTo(socket.getOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a request under a new id, and reads up to its reply. */
    public Reply request(ClientMessage.Builder message) {
        send(message.setRequestId(++lastRequestId));
        return reply(lastRequestId);
    }

    public Reply reply(int requestId) {
        return readUpTo(message -> message.hasReply() && message.getReply().getRequestId() == requestId)
                .getReply();
    }

    public Reply batch(HostCommand.Builder... commands) {
        var batch = HostBatch.newBuilder();
        List.of(commands).forEach(batch::addCommands);
        return request(ClientMessage.newBuilder().setHost(batch));
    }

    /** Runs one command, which must succeed. */
    public Result run(HostCommand.Builder command) {
        Reply reply = batch(command);
        assertThat(reply.getFailure().getMessage()).isEmpty();
        assertThat(reply.getResults(0).getFailure().getMessage()).isEmpty();
        return reply.getResults(0);
    }

    public Welcome welcome() {
        readUntil(() -> scope.welcome().getTickRate() != 0);
        return scope.welcome();
    }

    public Failure goodbye() {
        return readUpTo(ServerMessage::hasGoodbye).getGoodbye().getFailure();
    }

    public void readUntil(BooleanSupplier condition) {
        if (!condition.getAsBoolean()) {
            readUpTo(message -> condition.getAsBoolean());
        }
    }

    public ServerMessage readUpTo(Predicate<ServerMessage> wanted) {
        long deadline = System.nanoTime() + TIMEOUT_MILLIS * 1_000_000L;
        while (System.nanoTime() - deadline < 0) {
            ServerMessage message = read();
            if (wanted.test(message)) {
                return message;
            }
            assertThat(message.hasGoodbye())
                    .as("an early %s", message.getGoodbye())
                    .isFalse();
        }
        throw new AssertionError("what was awaited has not come");
    }

    private ServerMessage read() {
        try {
            ServerMessage message = ServerMessage.parseDelimitedFrom(in);
            assertThat(message).as("a message before the server hung up").isNotNull();
            received.add(message);
            scope.apply(message);
            return message;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Scope scope() {
        return scope;
    }

    /** Returns every message that has been read so far. */
    public List<ServerMessage> received() {
        return List.copyOf(received);
    }

    public List<Frame> frames() {
        return received.stream()
                .filter(ServerMessage::hasFrame)
                .map(ServerMessage::getFrame)
                .toList();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
