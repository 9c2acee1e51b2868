package dev.teem.server.runtime;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader.Snapshot;
import dev.teem.server.admin.AdminServer;
import dev.teem.server.admin.http.HttpRoute;
import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.IdentityProvider;
import dev.teem.server.auth.Secrets;
import dev.teem.server.cluster.membership.Membership;
import dev.teem.server.core.World;
import dev.teem.server.map.MapRoutes;
import dev.teem.server.net.tls.Tls;
import dev.teem.server.net.transport.EventLoops;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.replay.Recorder;
import dev.teem.server.replication.Replication;
import dev.teem.server.save.WorldPersistence;
import dev.teem.storage.StorageException;
import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running server for one world. It restores the world from disk, opens the game and admin ports, runs the tick
 * thread, and closes everything when it stops. Any thread may call any method.
 */
public final class Server implements AutoCloseable {
    /**
     * The environment variable whose text is logged at startup to explain how to get a token, which depends on how the
     * server is deployed.
     */
    public static final String TOKEN_HINT_VARIABLE = "TEEM_TOKEN_HINT";

    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private final ServerOptions options;
    private final Teardown teardown;
    private final DeferredWorldHandle worldHandle = new DeferredWorldHandle();
    private final CompletableFuture<Integer> ended = new CompletableFuture<>();
    private final Thread tickThread = new Thread(this::run, "teem-tick");
    private final Metrics metrics;
    private final Secrets secrets;
    private final World world;
    private final ServerMode mode;
    private final TickLoop loop;
    private final Reloads reloads;
    private final BackupSchedule backups;
    private final int port;
    private final int wsPort;
    private final int adminPort;
    private volatile boolean failed;

    /**
     * Starts a server, and returns once the world is restored and ticking. A start that is refused has logged nothing
     * and changed nothing.
     *
     * @throws ContentException with every error in the content
     * @throws StartException for any other mistake that an operator can make
     */
    public static Server start(ServerOptions options) throws ContentException, StartException {
        // Start watching before the content is read, so that a file that is saved meanwhile is not missed.
        FolderWatch folder = options.watch() != null && options.content() instanceof ContentSource.Folder source
                ? new FolderWatch(source.path())
                : null;
        // Only a recording and a node need the files, which may be large.
        Snapshot content = options.recording() != null || options.dataFolder() == null
                ? options.content().readWithFiles()
                : new Snapshot(options.content().read(), Collections.emptySortedMap());
        var teardown = new Teardown();
        Server server = null;
        try {
            server = new Server(options, content, teardown);
        } catch (IOException | StorageException e) {
            throw new StartException(e);
        } finally {
            if (server == null) {
                teardown.run();
            }
        }
        server.begin(folder);
        return server;
    }

    private Server(ServerOptions options, Snapshot content, Teardown teardown) throws IOException {
        this.options = options;
        this.teardown = teardown;
        var ports = options.ports();
        metrics = teardown.add(new Metrics(options.location().emptyStats()));

        // First do every step that can fail without touching the saved world.
        Path data = options.dataFolder();
        secrets = data == null
                ? Secrets.fromEnvironment(options.environment())
                : Secrets.findOrGenerate(options.environment(), data);
        var authenticator = new Authenticator(
                secrets, openProvider(options, teardown), options.access().guests());
        if (options.recording() != null) {
            Recorder.check(options.recording());
        }
        Tls tls = openTls(options, teardown);
        EventLoops loops = teardown.add(new EventLoops());
        List<HttpRoute> routes = MapRoutes.of(authenticator, worldHandle, metrics, this::wsPort, tls != null);
        adminPort = teardown.add(AdminServer.start(
                        loops, tls, authenticator, worldHandle, metrics, routes, ports.adminBind(), ports.admin()))
                .port();
        checkGamePortsFree(loops, ports);

        NodeStart node = data == null ? new NodeStart(options, content, secrets, teardown) : null;
        WorldPersistence persistence = teardown.add(
                node == null
                        ? WorldPersistence.open(options.location(), content.content(), options.acceptChanges())
                        : node.persistence());
        if (data != null) {
            secrets.saveIfGenerated(data);
            persistence.navTiles().cacheIn(data.resolve("navmesh"));
        }
        if (options.navMeshCache() != null) {
            persistence.navTiles().cacheIn(options.navMeshCache());
        }
        Recorder recorder = options.recording() == null
                ? null
                : teardown.add(
                        Recorder.start(options.recording(), Version.text(), content.files(), persistence.store()));
        world = persistence.restore();

        Gateway gateway = teardown.add(
                new Gateway(loops, authenticator, tls, options.access().limits()));
        bindMetrics(metrics, gateway, persistence);

        TickCallQueue calls = teardown.add(new TickCallQueue());
        reloads = teardown.add(new Reloads(options.content(), calls, persistence, recorder, this::content));
        var replication = new Replication(world, gateway.outbox(), persistence.runNumber());
        var pendingReplies = new PendingReplies();
        var sessions = new ClientSessions(world, gateway, replication, pendingReplies);
        var parts = new ServerParts(
                world,
                persistence,
                gateway,
                replication,
                pendingReplies,
                sessions,
                calls,
                reloads,
                worldHandle,
                metrics,
                teardown,
                () -> LockSupport.unpark(tickThread));
        mode = node == null ? ServerMode.SINGLE_PROCESS : node.join(parts, this::stopWithError);
        loop = new TickLoop(parts, mode, recorder);

        port = gateway.listenTcp(ports.bind(), ports.tcp()).getPort();
        wsPort = gateway.listenWebSocket(ports.bind(), ports.webSocket()).getPort();
        backups = teardown.add(new BackupSchedule(options.backups(), persistence.store(), metrics));
        worldHandle.open(new DeferredWorldHandle.Backend(loop, calls, persistence, reloads, backups));
    }

    private static @Nullable IdentityProvider openProvider(ServerOptions options, Teardown teardown)
            throws IOException {
        var provider = options.access().provider();
        return provider == null
                ? null
                : teardown.add(IdentityProvider.open(provider.jwks(), provider.issuer(), provider.audience()));
    }

    private static @Nullable Tls openTls(ServerOptions options, Teardown teardown) throws IOException {
        var files = options.access().tls();
        return files == null ? null : teardown.add(Tls.open(files.certificate(), files.key()));
    }

    /**
     * Checks that the game ports can be bound. They are closed again, because an open port would signal that the server
     * is ready.
     */
    // Nobody waits for the socket of a client that came too early to close.
    @SuppressWarnings("FutureReturnValueIgnored")
    private static void checkGamePortsFree(EventLoops loops, ServerOptions.Ports ports) throws IOException {
        Channel tcp = loops.listen("TCP", ports.bind(), ports.tcp(), Channel::close);
        try {
            loops.listen("WebSocket", ports.bind(), ports.webSocket(), Channel::close)
                    .close()
                    .syncUninterruptibly();
        } finally {
            tcp.close().syncUninterruptibly();
        }
    }

    private static void bindMetrics(Metrics metrics, Gateway gateway, WorldPersistence persistence) {
        metrics.bindGatewayStats(gateway.stats());
        metrics.bindSaveStats(persistence::lagSeconds, persistence::failures);
        metrics.bindStoreStats(persistence.store()::stats);
        metrics.bindNavTiles(persistence.navTiles());
        persistence.onCommit(metrics::recordSave);
    }

    private void begin(@Nullable FolderWatch folder) {
        var ports = options.ports();
        LOG.info(
                "Teem {} serves {} from tick {}, with its data in {}",
                Version.text(),
                options.content(),
                world.tick(),
                options.location());
        LOG.info(
                "Listening: tcp={} ws={} admin={}",
                address(ports.bind(), port),
                address(ports.bind(), wsPort),
                address(ports.adminBind(), adminPort));
        options.environment().getOrDefault(TOKEN_HINT_VARIABLE, "").lines().forEach(LOG::info);
        if (folder != null) {
            reloads.watch(folder, Objects.requireNonNull(options.watch()));
        }
        backups.start(mode.backupTurns());
        tickThread.start();
    }

    private static String address(String host, int port) {
        return NetUtil.toSocketAddressString(host, port);
    }

    private void run() {
        int exitCode = 1;
        try {
            if (loop.run()) {
                exitCode = failed ? 1 : 0;
                LOG.info("Stopped and saved at tick {}", world.tick());
            } else {
                LOG.error("Stopped at tick {}, which could not be saved", world.tick());
            }
        } catch (StorageException e) {
            LOG.error("Stopped at tick {}: {}", world.tick(), e.getMessage());
        } catch (Throwable fault) {
            LOG.error(
                    "Teem has stopped on a fault of its own. Nothing of this tick was saved or acknowledged, and it is safe to start"
                            + " again. Please report this whole message: version {}, Java {}, tick {}, seed {}",
                    Version.text(),
                    Runtime.version(),
                    world.tick(),
                    world.content().world().seed(),
                    fault);
        } finally {
            try {
                teardown.run();
            } finally {
                ended.complete(exitCode);
            }
        }
    }

    /** Begins an orderly stop that ends with the exit code 1. */
    private void stopWithError(String reason) {
        LOG.error("{}", reason);
        failed = true;
        loop.stop();
    }

    public int port() {
        return port;
    }

    public int wsPort() {
        return wsPort;
    }

    public int adminPort() {
        return adminPort;
    }

    public WorldHandle worldHandle() {
        return worldHandle;
    }

    public Secrets secrets() {
        return secrets;
    }

    public Metrics metrics() {
        return metrics;
    }

    /** Returns this node's membership of its cluster, or null if the world is in a data folder. */
    public @Nullable Membership membership() {
        return mode instanceof NodeMode node ? node.membership() : null;
    }

    /** Sets the only tick listener, which is called on the tick thread after each tick. */
    public void onTick(Consumer<TickReport> listener) {
        loop.onTick(listener);
    }

    /** Returns the current content, which a reload replaces. */
    public Content content() {
        return loop.content();
    }

    /**
     * Returns a future that yields the exit code once everything is closed, either after {@link #stop} or after a tick
     * has failed.
     */
    public CompletableFuture<Integer> ended() {
        return ended.copy();
    }

    /**
     * Saves the world, disconnects the clients and returns within five seconds. A node of a cluster drains first, and
     * returns within 30 s. Returns 0 if the last tick is on disk, and otherwise 1. It is safe to call this again.
     */
    public int stop() {
        loop.stop();
        Integer exitCode = ended().completeOnTimeout(null, mode.stopTimeout().toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (exitCode == null) {
            LOG.error("The server has not stopped in time; the disk holds the world as of its last save");
        }
        return exitCode == null ? 1 : exitCode;
    }

    @Override
    public void close() {
        stop();
    }
}
