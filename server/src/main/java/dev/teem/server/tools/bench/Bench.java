package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.auth.Secrets;
import dev.teem.server.runtime.ContentSource;
import dev.teem.storage.TempFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Runs a benchmark workload, and owns its temporary folders and server processes. Closing it, from any thread, removes
 * them all.
 */
public final class Bench implements AutoCloseable {
    private final BenchOptions benchOptions;
    private final TempFolder folder = new TempFolder("teem-bench-");
    private final String secret = UUID.randomUUID().toString();
    private final List<ServerProcess> servers = new CopyOnWriteArrayList<>();

    private volatile @Nullable LocalPostgres postgres;

    public Bench(BenchOptions benchOptions) throws IOException {
        this.benchOptions = benchOptions;
    }

    public BenchReport run(String name, Workload workload) throws IOException, ContentException, InterruptedException {
        var report = new BenchReport(name);
        workload.run(this, report);
        return report;
    }

    BenchOptions benchOptions() {
        return benchOptions;
    }

    /**
     * Writes a workload's YAML to a new content folder, and picks a path beside it for the data folder, which does not
     * exist yet.
     */
    WorldFolders writeWorld(String yaml) throws IOException, ContentException {
        return writeWorld(yaml, Map.of());
    }

    /** Also writes other text files, which are given by name. */
    WorldFolders writeWorld(String yaml, Map<String, String> files) throws IOException, ContentException {
        Path home = Files.createTempDirectory(folder.path(), "world-");
        Path content = Files.createDirectory(home.resolve("content"));
        Files.writeString(content.resolve("world.yaml"), yaml);
        for (var file : files.entrySet()) {
            Files.writeString(content.resolve(file.getKey()), file.getValue());
        }
        return new WorldFolders(new ContentSource.Folder(content).read(), content, home.resolve("data"));
    }

    BenchFixture serve(WorldFolders world) throws IOException, InterruptedException {
        return serve("--content=" + world.contentFolder(), "--data=" + world.data());
    }

    BenchFixture serveBundledWorld() throws IOException, InterruptedException {
        return serve("--data=" + Files.createTempDirectory(folder.path(), "data-"));
    }

    /** Starts the nodes of a cluster, all at once. */
    BenchFixture serve(WorldFolders world, BenchDatabase database, int nodes) throws IOException, InterruptedException {
        benchOptions.reportProgress("starting " + Plural.count(nodes, "node"));
        // The URL may hold a password, so it stays off the command line.
        var variables = Map.of(Secrets.VARIABLE, secret, "TEEM_DATABASE", database.url());
        return start(nodes, variables, List.of("--content=" + world.contentFolder(), "--cluster-port=0"));
    }

    private BenchFixture serve(String... options) throws IOException, InterruptedException {
        benchOptions.reportProgress("starting the server");
        return start(1, Map.of(Secrets.VARIABLE, secret), List.of(options));
    }

    private BenchFixture start(int count, Map<String, String> variables, List<String> options)
            throws IOException, InterruptedException {
        Secrets secrets = Secrets.findOrCreate(variables, folder.path());
        var started = new ArrayList<ServerProcess>();
        for (int i = 0; i < count; i++) {
            var pauseLog = new PauseLog(folder.path().resolve("pauses-" + servers.size() + ".log"));
            var server = new ServerProcess(benchOptions, variables, options, pauseLog);
            servers.add(server);
            started.add(server);
        }
        for (ServerProcess server : started) {
            server.awaitReady();
        }
        List<Integer> ports = started.stream().map(ServerProcess::port).toList();
        return new BenchFixture(benchOptions, started, new BenchClientPool(ports, secrets));
    }

    /** Opens the database that the options name, or else starts a PostgreSQL server with its default settings. */
    BenchDatabase openDatabase() throws IOException, InterruptedException {
        String url = benchOptions.database();
        if (url != null) {
            return new BenchDatabase(url, () -> Double.NaN);
        }
        Path programs = LocalPostgres.findPrograms()
                .orElseThrow(() -> new BenchException(
                        "PostgreSQL is not installed here. Install it, or name an empty database with --database"));
        benchOptions.reportProgress("starting PostgreSQL");
        var local = new LocalPostgres(programs);
        postgres = local;
        local.create("max_connections = 300\n");
        local.start();
        String login = LocalPostgres.SUPERUSER + ":" + local.password();
        return new BenchDatabase(
                "postgresql://" + login + "@127.0.0.1:" + local.port() + "/postgres", local::cpuMillis);
    }

    @Override
    public void close() {
        ServerProcess.closeAll(servers);
        LocalPostgres local = postgres;
        if (local != null) {
            local.close();
        }
        folder.close();
    }
}
