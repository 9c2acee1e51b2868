package dev.teem.server.runtime;

import dev.teem.server.net.transport.GatewayLimits;
import dev.teem.storage.StoreLocation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The settings with which a {@link Server} is started. Begin with {@link #of} and change what differs.
 *
 * @param location the folder or the database in which the world is saved
 * @param acceptChanges whether to open a world that was saved with a different seed, tick rate, base terrain or
 *     universe
 * @param watch null unless the content is to be reloaded whenever one of its files is saved
 * @param recording the file to record the run to, or null
 * @param navMeshCache the folder for baked navmesh tiles, or null for {@code navmesh} in the data folder, if there is one
 * @param environment the environment variables, which hold the secrets and the hint on how to get a token
 */
public record ServerOptions(
        ContentSource content,
        StoreLocation location,
        boolean acceptChanges,
        Ports ports,
        Access access,
        BackupPlan backups,
        @Nullable Watch watch,
        @Nullable Path recording,
        @Nullable Path navMeshCache,
        Map<String, String> environment) {

    /**
     * Where to listen. A port of 0 takes a free one.
     *
     * @param bind the address of the two game ports, {@code tcp} and {@code webSocket}
     * @param adminBind the address of the HTTP port {@code admin}
     * @param clusterHost where other nodes reach the port {@code cluster}, which only a world in a database opens
     */
    public record Ports(
            String bind, int tcp, int webSocket, String adminBind, int admin, String clusterHost, int cluster) {
        public static final Ports DEFAULT =
                new Ports("127.0.0.1", 7777, 7778, "127.0.0.1", 7779).withCluster("127.0.0.1", 7780);
        public static final Ports FREE = new Ports("127.0.0.1", 0, 0, "127.0.0.1", 0);

        /** Takes a free cluster port on the loopback address. */
        public Ports(String bind, int tcp, int webSocket, String adminBind, int admin) {
            this(bind, tcp, webSocket, adminBind, admin, "127.0.0.1", 0);
        }

        public Ports withCluster(String host, int port) {
            return new Ports(bind, tcp, webSocket, adminBind, admin, host, port);
        }
    }

    /**
     * Who may connect, and how.
     *
     * @param guests whether a player may join with only a name, in place of a token
     * @param tls null for no encryption
     * @param provider null if there is no external identity provider
     */
    public record Access(
            boolean guests,
            GatewayLimits limits,
            @Nullable TlsFiles tls,
            @Nullable Provider provider) {
        public static final Access DEFAULT = new Access(false, GatewayLimits.DEFAULT, null, null);
        public static final Access GUESTS = new Access(true, GatewayLimits.DEFAULT, null, null);
    }

    /** The PEM files that secure every port. */
    public record TlsFiles(Path certificate, Path key) {}

    /** An identity provider whose tokens admit players; {@code jwks} is a file or a URL. */
    public record Provider(String jwks, String issuer, String audience) {}

    /**
     * Scheduled backups; there are none without a folder.
     *
     * @param keep how many of the newest backups are kept
     */
    public record BackupPlan(@Nullable Path folder, Duration every, int keep) {
        public static final BackupPlan NONE = new BackupPlan(null, Duration.ofHours(24), 7);
    }

    /**
     * Turns on reloading when a content file is saved, and says what to do about a change that a reload cannot apply.
     *
     * @param onUnreloadableChange receives what changed, such as "the seed", on a thread from which it may stop the server
     */
    public record Watch(Consumer<List<String>> onUnreloadableChange) {
        /** The refusal is logged, and the server runs on with the content that it has. */
        public static final Watch KEEP_RUNNING = new Watch(changes -> {});
    }

    public ServerOptions {
        environment = Map.copyOf(environment);
    }

    /** The defaults of {@code serve}, with an empty environment. */
    public static ServerOptions of(ContentSource content, StoreLocation location) {
        return new ServerOptions(
                content, location, false, Ports.DEFAULT, Access.DEFAULT, BackupPlan.NONE, null, null, null, Map.of());
    }

    public static ServerOptions of(ContentSource content, Path data) {
        return of(content, new StoreLocation.Folder(data));
    }

    /** Returns the data folder, or null if the world is in a database. */
    public @Nullable Path dataFolder() {
        return location instanceof StoreLocation.Folder folder ? folder.path() : null;
    }

    public ServerOptions with(StoreLocation changed) {
        return new ServerOptions(
                content, changed, acceptChanges, ports, access, backups, watch, recording, navMeshCache, environment);
    }

    public ServerOptions withAcceptChanges(boolean changed) {
        return new ServerOptions(
                content, location, changed, ports, access, backups, watch, recording, navMeshCache, environment);
    }

    public ServerOptions with(Ports changed) {
        return new ServerOptions(
                content,
                location,
                acceptChanges,
                changed,
                access,
                backups,
                watch,
                recording,
                navMeshCache,
                environment);
    }

    public ServerOptions with(Access changed) {
        return new ServerOptions(
                content, location, acceptChanges, ports, changed, backups, watch, recording, navMeshCache, environment);
    }

    public ServerOptions with(BackupPlan changed) {
        return new ServerOptions(
                content, location, acceptChanges, ports, access, changed, watch, recording, navMeshCache, environment);
    }

    public ServerOptions with(Watch changed) {
        return new ServerOptions(
                content,
                location,
                acceptChanges,
                ports,
                access,
                backups,
                changed,
                recording,
                navMeshCache,
                environment);
    }

    public ServerOptions withNavMeshCache(@Nullable Path changed) {
        return new ServerOptions(
                content, location, acceptChanges, ports, access, backups, watch, recording, changed, environment);
    }

    public ServerOptions withEnvironment(Map<String, String> changed) {
        return new ServerOptions(
                content, location, acceptChanges, ports, access, backups, watch, recording, navMeshCache, changed);
    }

    public ServerOptions withRecording(@Nullable Path changed) {
        return new ServerOptions(
                content, location, acceptChanges, ports, access, backups, watch, changed, navMeshCache, environment);
    }
}
