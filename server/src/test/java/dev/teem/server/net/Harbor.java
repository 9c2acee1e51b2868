package dev.teem.server.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.IdentityProvider;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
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
final class Harbor implements AutoCloseable {
    static final ServerMessage WELCOME = ServerMessage.newBuilder()
            .setWelcome(Welcome.newBuilder().setTickRate(20))
            .build();

    record Client(Wire wire, Connection connection) {}

    final EventLoops loops = new EventLoops();
    final Gateway gateway;
    final Outbox outbox;
    final InetSocketAddress tcp;
    final InetSocketAddress webSocket;
    private final Secrets secrets = Secrets.findOrCreate(Map.of(Secrets.VARIABLE, "s".repeat(32)), Path.of("unused"));
    private final ArrayDeque<Inbound> news = new ArrayDeque<>();
    private final List<Wire> wires = new ArrayList<>();

    Harbor(Limits limits) throws IOException {
        this(limits, null, null);
    }

    Harbor(Limits limits, Tls tls, IdentityProvider provider) throws IOException {
        gateway = new Gateway(loops, new Authenticator(secrets, provider, true), tls, limits);
        outbox = gateway.outbox();
        tcp = gateway.listenTcp("127.0.0.1", 0);
        webSocket = gateway.listenWebSocket("127.0.0.1", 0);
    }

    ClientMessage hello(Role role) {
        return Messages.hello(secrets.sign("ann", role, Duration.ofMinutes(5)));
    }

    Wire dial(Framing framing) throws IOException {
        return dial(new Socket(), framing);
    }

    Wire dial(Socket socket, Framing framing) throws IOException {
        var wire = new Wire(socket, framing == Framing.TCP ? tcp : webSocket, framing);
        wires.add(wire);
        return wire;
    }

    Client join(Role role) throws IOException {
        return join(role, Framing.TCP);
    }

    Client join(Role role, Framing framing) throws IOException {
        return join(role, dial(framing));
    }

    Client join(Role role, Wire wire) throws IOException {
        wire.send(hello(role));
        Connection connection = next(Inbound.Opened.class).connection();
        connection.send(WELCOME);
        assertThat(wire.read()).isEqualTo(WELCOME);
        return new Client(wire, connection);
    }

    /** Waits for the next item in the gateway's inbox, which must be of this kind. */
    <T extends Inbound> T next(Class<T> kind) {
        until(() -> !news().isEmpty());
        return kind.cast(news.remove());
    }

    /** Returns the inbox items that have arrived and that the test has not yet taken. */
    Deque<Inbound> news() {
        gateway.inbox().drain(news::add);
        return news;
    }

    static void until(Callable<Boolean> condition) {
        await().pollInSameThread().pollInterval(Duration.ofMillis(2)).until(condition);
    }

    /** Waits until the event loops have run every task that was submitted to them so far. */
    void settle() {
        loops.group().forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
    }

    @Override
    public void close() throws IOException {
        for (Wire wire : wires) {
            wire.close();
        }
        gateway.close();
        loops.close();
    }
}
