package dev.teem.server.cli;

import dev.teem.content.BundledWorlds;
import dev.teem.server.admin.logging.Logs;
import dev.teem.server.net.transport.GatewayLimits;
import dev.teem.server.runtime.ContentSource;
import dev.teem.server.runtime.Server;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.ServerOptions.Access;
import dev.teem.server.runtime.ServerOptions.BackupPlan;
import dev.teem.server.runtime.ServerOptions.Ports;
import dev.teem.server.runtime.ServerOptions.TlsFiles;
import dev.teem.server.runtime.ServerOptions.Watch;
import dev.teem.storage.StoreLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = {
            "Serves a world until it is stopped.",
            "Every option is also a variable: --admin-port is TEEM_ADMIN_PORT. Tokens are signed with"
                    + " TEEM_AUTH_SECRET, or else with a secret that the first start writes into the data folder."
                    + " With --database, TEEM_AUTH_SECRET must be set.%n"
        },
        footer = "  teem serve --content my-world --data /var/lib/teem --bind 0.0.0.0")
public class ServeCommand extends Subcommand {
    @Option(names = "--content", paramLabel = "DIR", description = "The world's files. Default: the bundled world.")
    @Nullable
    Path content;

    @Mixin
    DataOption data = new DataOption();

    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--bind",
            paramLabel = "HOST",
            description = "The address of the game's ports. Default: ${DEFAULT-VALUE}.")
    String bind = Ports.DEFAULT.bind();

    @Option(
            names = "--admin-bind",
            paramLabel = "HOST",
            description = "The address of the admin port. Default: ${DEFAULT-VALUE}.")
    String adminBind = Ports.DEFAULT.adminBind();

    @Mixin
    PortOptions ports = new PortOptions();

    @Option(names = "--guests", description = "Admits players by name, without a token.")
    boolean guests;

    @Option(
            names = "--max-connections",
            paramLabel = "COUNT",
            converter = OptionConverters.Positive.class,
            description = "The most connections to the game's ports. Default: ${DEFAULT-VALUE}.")
    int maxConnections = 5000;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "A PEM certificate chain for all ports, reread when it changes.")
    @Nullable
    Path tlsCert;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's PEM key.")
    @Nullable
    Path tlsKey;

    @Option(
            names = "--jwks",
            paramLabel = "FILE|URL",
            description = "The keys of an identity provider whose tokens admit players.")
    @Nullable
    String jwks;

    @Option(names = "--issuer", paramLabel = "NAME", description = "The iss of that provider's tokens.")
    @Nullable
    String issuer;

    @Option(names = "--audience", paramLabel = "NAME", description = "The aud of that provider's tokens.")
    @Nullable
    String audience;

    @Option(names = "--backup-dir", paramLabel = "DIR", description = "Takes backups into this folder on a schedule.")
    @Nullable
    Path backupDir;

    @Option(
            names = "--backup-every",
            paramLabel = "TIME",
            converter = OptionConverters.Time.class,
            description = "The time between those backups. Default: 24h.")
    @Nullable
    Duration backupEvery;

    @Option(
            names = "--backup-keep",
            paramLabel = "COUNT",
            converter = OptionConverters.Positive.class,
            description = "How many of them are kept. Default: 7.")
    @Nullable
    Integer backupKeep;

    @Option(
            names = "--log-format",
            paramLabel = "text|json",
            converter = OptionConverters.LogFormat.class,
            description = "The log goes to standard output. Default: text.")
    Logs.Format logFormat = Logs.Format.TEXT;

    @Option(names = "--watch", description = "Reloads the content when one of its files is saved.")
    boolean watch;

    @Option(
            names = "--accept-changes",
            description = "Opens a world that was saved under another seed, tick rate, base terrain or universe.")
    boolean acceptChanges;

    @Option(names = "--record", paramLabel = "FILE", description = "Records this run to a new file, for 'teem replay'.")
    @Nullable
    Path recording;

    @Option(
            names = "--navmesh-cache",
            paramLabel = "DIR",
            description = "Keeps baked navmesh tiles here. Default: navmesh in the data folder; none with --database.")
    @Nullable
    Path navMeshCache;

    @Override
    public int run(CliContext cli) throws Exception {
        ServerOptions options = options(cli);
        Logs.configure(logFormat, System.out);
        try (var shutdownHook = new ShutdownHook()) {
            Server server = Server.start(options);
            shutdownHook.onStop(server::stop);
            return awaitExit(server, cli);
        }
    }

    /** Waits until the running server has ended, and returns the exit code. */
    protected int awaitExit(Server server, CliContext cli) throws IOException {
        return server.ended().join();
    }

    ServerOptions options(CliContext cli) throws CliException {
        if (watch && content == null) {
            throw CliException.usage("--watch needs --content, since the bundled world has no files to watch");
        }
        ContentSource source =
                content == null ? new ContentSource.Bundled(BundledWorlds.DEFAULT) : new ContentSource.Folder(content);
        StoreLocation location = location(cli);
        ServerOptions options = ServerOptions.of(source, location)
                .withAcceptChanges(acceptChanges)
                .with(cluster.addTo(ports.toPorts(bind, adminBind), location))
                .with(new Access(guests, GatewayLimits.DEFAULT.withMaxConnections(maxConnections), tls(), provider()))
                .with(backups())
                .withRecording(recording)
                .withNavMeshCache(navMeshCache)
                .withEnvironment(cli.environment());
        return watch ? options.with(Watch.KEEP_RUNNING) : options;
    }

    private StoreLocation location(CliContext cli) throws CliException {
        StoreLocation location = database.locate(data, cli);
        // Serving the wrong one of two worlds would go unnoticed for too long, so neither setting wins here.
        if (database.url != null && location instanceof StoreLocation.Folder) {
            throw CliException.usage("--data cannot be given with TEEM_DATABASE, since each says where the world is");
        }
        return location;
    }

    private BackupPlan backups() throws CliException {
        if (backupDir == null && (backupEvery != null || backupKeep != null)) {
            String given = backupEvery != null ? "--backup-every" : "--backup-keep";
            throw CliException.usage(given + " needs --backup-dir, since no backups are scheduled without a folder");
        }
        return new BackupPlan(
                backupDir,
                Objects.requireNonNullElse(backupEvery, BackupPlan.NONE.every()),
                Objects.requireNonNullElse(backupKeep, BackupPlan.NONE.keep()));
    }

    private @Nullable TlsFiles tls() throws CliException {
        if (tlsCert != null && tlsKey != null) {
            return new TlsFiles(tlsCert, tlsKey);
        } else if (tlsCert != null || tlsKey != null) {
            throw CliException.usage("--tls-cert and --tls-key must be given together");
        }
        return null;
    }

    private ServerOptions.@Nullable Provider provider() throws CliException {
        if (jwks != null && issuer != null && audience != null) {
            return new ServerOptions.Provider(jwks, issuer, audience);
        } else if (jwks != null || issuer != null || audience != null) {
            throw CliException.usage("--jwks, --issuer and --audience must be given together");
        }
        return null;
    }
}
