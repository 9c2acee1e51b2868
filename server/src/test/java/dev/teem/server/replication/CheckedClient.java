package dev.teem.server.replication;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.PackedMotions;
import dev.teem.client.Scope;
import dev.teem.content.Box;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Hello;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.space.Space;
import dev.teem.server.net.transport.ClientConnection;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * A client on a real socket in a {@link ReplicationFixture}. After every tick that it reads, it checks that its copy of the scope
 * matches the world.
 */
final class CheckedClient {
    /** A marker that is sent after each tick's output, so that a client can tell when a tick had no frame for it. */
    static final ServerMessage END_OF_TICK = ServerMessage.newBuilder()
            .setPong(dev.teem.protocol.v1.Pong.getDefaultInstance())
            .build();

    final ClientConnection connection;
    final Scope copy = new Scope();
    final List<ServerMessage> messages = new ArrayList<>();
    ScenePlayer actor;
    boolean reads = true;
    /** How many bytes of packed motions have arrived. In {@link #messages} they are unpacked. */
    long packedMotionBytes;

    /**
     * Whether the copy is checked after each tick. Turn it off for a client whose first snapshot may be delayed by the
     * budget.
     */
    boolean checksAgainstOracle = true;

    private final Scene scene;
    private final Socket socket;
    private final InputStream input;
    private final ScopeOracle oracle;

    CheckedClient(Scene scene, Socket socket, ClientConnection connection) {
        this.scene = scene;
        this.socket = socket;
        this.connection = connection;
        oracle = new ScopeOracle(scene, copy);
        try {
            input = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Socket openSocket(InetSocketAddress address, String token, boolean packedMotions) {
        try {
            var socket = new Socket();
            socket.setReceiveBufferSize(64 << 10);
            socket.setSoTimeout(30_000);
            socket.connect(address);
            var hello = Hello.newBuilder().setProtocolVersion(1).setToken(token).setPackedMotions(packedMotions);
            ClientMessage.newBuilder().setHello(hello).build().writeDelimitedTo(socket.getOutputStream());
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long session() {
        return connection.id();
    }

    void watch(Space space, Box cells, int terrainRadius) {
        oracle.setWatch(space, cells, terrainRadius);
    }

    List<Frame> frames() {
        return messages.stream()
                .filter(ServerMessage::hasFrame)
                .map(ServerMessage::getFrame)
                .toList();
    }

    /** Returns the frame of the last tick, or an empty frame if that tick sent none. */
    Frame frame() {
        var last = messages.isEmpty()
                ? Frame.getDefaultInstance()
                : messages.get(messages.size() - 1).getFrame();
        return last.getTick() == scene.now() ? last : Frame.getDefaultInstance();
    }

    List<HostEvent> events() {
        return frames().stream()
                .flatMap(frame -> frame.getEventsList().stream())
                .toList();
    }

    void readTick(TickOutput output) {
        for (var message = read(); !END_OF_TICK.equals(message); message = read()) {
            assertThat(message).as("a message before the connection closes").isNotNull();
        }
        if (actor != null && scene.world().players().playerCache().findOnlineBySession(session()) == null) {
            assertThat(frame().getTick()).as("a frame after the visit").isZero();
        } else if (checksAgainstOracle) {
            oracle.check(actor == null ? null : actor.onlinePlayer(), frame());
            oracle.checkEdits(output);
        }
    }

    /** Reads and applies one message. Returns null once the server has closed the connection. */
    ServerMessage read() {
        try {
            var message = ServerMessage.parseDelimitedFrom(input);
            if (message != null && !message.getFrame().getPackedMotions().isEmpty()) {
                assertThat(connection.readsPackedMotions())
                        .as("the client has asked for packed motions")
                        .isTrue();
                packedMotionBytes += message.getFrame().getPackedMotions().size();
                message = message.toBuilder()
                        .setFrame(PackedMotions.unpack(message.getFrame()))
                        .build();
            }
            if (message != null && !message.equals(END_OF_TICK)) {
                messages.add(message);
                copy.apply(message);
            }
            return message;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertHasAllItsChunks() {
        oracle.checkTerrainIsComplete();
    }

    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
