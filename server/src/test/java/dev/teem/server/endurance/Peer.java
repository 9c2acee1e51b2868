package dev.teem.server.endurance;

import static dev.teem.server.runtime.MessageText.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.function.Predicate;

/** A plain socket to a server on loopback, which reads only when it is asked to. */
final class Peer implements AutoCloseable {
    /** Longer than the server lets a connection be silent. */
    private static final int PATIENCE_MILLIS = 60_000;
    /** Small, so that what is left unread piles up in the server and not in the kernel. */
    private static final int RECEIVE_BUFFER_BYTES = 16 << 10;

    private final Socket socket = new Socket();
    private final InputStream in;

    Peer(int port) throws IOException {
        socket.setReceiveBufferSize(RECEIVE_BUFFER_BYTES);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        in = new BufferedInputStream(socket.getInputStream());
    }

    /** Gives the answer, a Welcome or a Goodbye. */
    ServerMessage hello(String name, Role role) throws IOException {
        sendHello(name, role);
        return readUpTo(any -> true);
    }

    void sendHello(String name, Role role) throws IOException {
        send(message("hello {protocol_version: 1 token: '%s'}", TeemProcess.token(name, role)));
    }

    static byte[] bytesOf(int times, ClientMessage.Builder... messages) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (int i = 0; i < times; i++) {
            for (var message : messages) {
                message.build().writeDelimitedTo(bytes);
            }
        }
        return bytes.toByteArray();
    }

    /** In one write. */
    void send(ClientMessage.Builder... messages) throws IOException {
        send(bytesOf(1, messages));
    }

    void send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    ServerMessage readUpTo(Predicate<ServerMessage> wanted) throws IOException {
        while (true) {
            ServerMessage message = ServerMessage.parseDelimitedFrom(in);
            assertThat(message).as("a message before the server hung up").isNotNull();
            if (wanted.test(message)) {
                return message;
            }
            assertThat(message.hasGoodbye())
                    .as("an early %s", message.getGoodbye())
                    .isFalse();
        }
    }

    Failure goodbye() throws IOException {
        return readUpTo(ServerMessage::hasGoodbye).getGoodbye().getFailure();
    }

    /** Whether the server hangs up with nothing more to say. */
    boolean isHungUpOn() throws IOException {
        return in.read() < 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
