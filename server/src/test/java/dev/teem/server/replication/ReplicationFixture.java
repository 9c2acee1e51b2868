package dev.teem.server.replication;

import static org.awaitility.Awaitility.await;

import dev.teem.content.Box;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.EventLoops;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.transport.GatewayLimits;
import dev.teem.server.net.transport.Inbound;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A {@link Scene} whose ticks are replicated to clients through a real gateway on loopback. The test's thread is the
 * tick thread.
 */
final class ReplicationFixture implements AutoCloseable {
    static final String WORLD = Scene.MEADOW.replace("spaces:\n", """
            spaces:
              moor: {terrain: {hills: {height: 64, amplitude: 9, scale: 50, ground: grass, rock: stone}}}
              abyss: {terrain: {host: {}}}
              cellar: {template: true, terrain: {flat: {height: 10, ground: stone}}}
            """);

    static final long RUN = 3;

    final Scene scene;
    final Replication replication;
    final List<CheckedClient> clients = new ArrayList<>();

    /** The tick that is reported to hosts as the last one saved. */
    long savedTick;

    private final EventLoops loops = new EventLoops();
    private final Secrets secrets;
    private final Gateway gateway;
    private final InetSocketAddress address;
    private int connections;
    private boolean closed;

    ReplicationFixture(String... moreFiles) {
        this(GatewayLimits.DEFAULT, moreFiles);
    }

    ReplicationFixture(GatewayLimits limits, String... moreFiles) {
        this(
                limits,
                Scene.of(Stream.concat(Stream.of(WORLD), Stream.of(moreFiles)).toArray(String[]::new)));
    }

    /** Serves the scene's current world. Close the fixture before restarting the scene. */
    ReplicationFixture(GatewayLimits limits, Scene scene) {
        this(limits, ReplicationLimits.forHeap(256 << 20), scene);
    }

    ReplicationFixture(GatewayLimits limits, ReplicationLimits memory, Scene scene) {
        this.scene = scene.onTick(this::publish);
        var patient = new GatewayLimits.Silence(Duration.ofMinutes(5), Duration.ofMinutes(5));
        try {
            secrets = Secrets.findOrCreate(Map.of(Secrets.VARIABLE, "s".repeat(32)), Path.of("unused"));
            gateway = new Gateway(loops, new Authenticator(secrets, null, false), null, limits.with(patient));
            address = gateway.listenTcp("127.0.0.1", 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        replication = new Replication(scene.world(), gateway.outbox(), RUN, memory);
    }

    /** Connects a player, and runs ticks until they have received their first frame. */
    CheckedClient join(String name) {
        var client = connect(name, Role.PLAYER);
        scene.send(new Input.Join(client.session(), new Account(name, false), ""));
        scene.runUntil(10, () -> client.actor != null);
        return client;
    }

    CheckedClient connectAs(Role role) {
        var client = connect("staff", role);
        replication.welcome(client.connection, null);
        return client;
    }

    /** Subscribes a client without an avatar to a box. The watch takes effect on the next tick. */
    void watch(CheckedClient client, String space, Box cells, int terrainRadius) {
        var watch = new WatchCommand(space, WatchCommand.terrainBoxOf(cells, terrainRadius));
        scene.send(new Input.Batch(client.session(), 0, "", List.of(watch)));
        var watched = scene.world().spaces().find(space);
        replication.watch(client.connection, watched, cells, terrainRadius);
        client.watch(watched, cells, terrainRadius);
    }

    void disconnect(CheckedClient client) {
        scene.send(new Input.Leave(client.session()));
        replication.remove(client.connection);
        clients.remove(client);
        client.close();
    }

    private CheckedClient connect(String name, Role role) {
        // Every second client asks for packed motions, so that each test covers both forms.
        boolean packedMotions = connections++ % 2 == 1;
        var socket = CheckedClient.openSocket(address, secrets.sign(name, role, Duration.ofMinutes(5)), packedMotions);
        var opened = new ArrayList<ClientConnection>();
        await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> {
            gateway.inbox().drain(news -> {
                if (news instanceof Inbound.Opened) {
                    opened.add(news.connection());
                }
            });
            return !opened.isEmpty();
        });
        var client = new CheckedClient(scene, socket, opened.get(0));
        clients.add(client);
        return client;
    }

    /** Sends a message outside any tick, and waits until the event loop has taken it. */
    void sendNow(CheckedClient client, ServerMessage message) {
        gateway.outbox().send(client.connection, message);
        gateway.outbox().flush();
        awaitLoops();
    }

    private void awaitLoops() {
        loops.group().forEach(loop -> loop.submit(() -> {}).syncUninterruptibly());
    }

    private void publish(TickOutput output) {
        if (closed) {
            return;
        }
        for (var client : clients) {
            for (var sessionEvent : output.sessionEvents()) {
                if (sessionEvent instanceof SessionEvent.Welcomed welcomed && welcomed.session() == client.session()) {
                    replication.welcome(client.connection, welcomed.player());
                    client.actor = new ScenePlayer(scene, welcomed.player().onlinePlayer());
                }
            }
        }
        replication.publish(output, savedTick);
        var readers = clients.stream().filter(client -> client.reads).toList();
        readers.forEach(client -> gateway.outbox().send(client.connection, CheckedClient.END_OF_TICK));
        gateway.outbox().flush();
        readers.forEach(client -> client.readTick(output));
        awaitLoops();
    }

    @Override
    public void close() {
        closed = true;
        clients.forEach(CheckedClient::close);
        gateway.close();
        loops.close();
    }
}
