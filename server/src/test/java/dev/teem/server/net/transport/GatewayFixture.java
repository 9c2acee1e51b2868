package dev.teem.server.net.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.IdentityProvider;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.net.tls.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A real gateway on loopback with no world behind it. The test's thread plays the part of the tick thread. */
final class GatewayFixture implements AutoCloseable {
    static final ServerMessage WELCOME = ServerMessage.newBuilder()
            .setWelcome(Welcome.newBuilder().setTickRate(20))
            .build();

    record JoinedClient(RawSocket rawSocket, SocketConnection connection) {}

    final EventLoops loops = new EventLoops();
    final Gateway gateway;
    final Outbox outbox;
    final InetSocketAddress tcp;
    final InetSocketAddress webSocket;
    private final Secrets secrets = Secrets.findOrCreate(Map.of(Secrets.VARIABLE, "s".repeat(32)), Path.of("unused"));
    private final ArrayDeque<Inbound> pendingInbound = new ArrayDeque<>();
    private final List<RawSocket> rawSockets = new ArrayList<>();

    GatewayFixture(GatewayLimits limits) throws IOException {
        this(limits, null, null);
    }

    GatewayFixture(GatewayLimits limits, Tls tls, IdentityProvider provider) throws IOException {
        gateway = new Gateway(loops, new Authenticator(secrets, provider, true), tls, limits);
        outbox = gateway.outbox();
        tcp = gateway.listenTcp("127.0.0.1", 0);
        webSocket = gateway.listenWebSocket("127.0.0.1", 0);
    }

    ClientMessage hello(Role role) {
        return SampleMessages.hello(secrets.sign("ann", role, Duration.ofMinutes(5)));
    }

    RawSocket connect(Framing framing) throws IOException {
        return connect(new Socket(), framing);
    }

    RawSocket connect(Socket socket, Framing framing) throws IOException {
        var rawSocket = new RawSocket(socket, framing == Framing.TCP ? tcp : webSocket, framing);
        rawSockets.add(rawSocket);
        return rawSocket;
    }

    JoinedClient join(Role role) throws IOException {
        return join(role, Framing.TCP);
    }

    JoinedClient join(Role role, Framing framing) throws IOException {
        return join(role, connect(framing));
    }

    JoinedClient join(Role role, RawSocket rawSocket) throws IOException {
        rawSocket.send(hello(role));
        SocketConnection connection = next(Inbound.Opened.class).connection();
        connection.send(WELCOME);
        assertThat(rawSocket.read()).isEqualTo(WELCOME);
        return new JoinedClient(rawSocket, connection);
    }

    /** Waits for the next item in the gateway's inbox, which must be of this kind. */
    <T extends Inbound> T next(Class<T> kind) {
        until(() -> !pendingInbound().isEmpty());
        return kind.cast(pendingInbound.remove());
    }

    /** Returns the inbox items that have arrived and that the test has not yet taken. */
    Deque<Inbound> pendingInbound() {
        gateway.inbox().drain(pendingInbound::add);
        return pendingInbound;
    }

    static void until(Callable<Boolean> condition) {
        await().pollInSameThread().pollInterval(Duration.ofMillis(2)).until(condition);
    }

    /** Waits until the event loops have run every task that was submitted to them so far. */
    void awaitEventLoops() {
        loops.group().forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
    }

    @Override
    public void close() throws IOException {
        for (RawSocket rawSocket : rawSockets) {
            rawSocket.close();
        }
        gateway.close();
        loops.close();
    }
}
