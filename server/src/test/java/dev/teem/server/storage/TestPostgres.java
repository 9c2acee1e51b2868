package dev.teem.server.storage;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.server.tools.bench.LocalPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * A real PostgreSQL server on a free loopback port. The tests of one JVM share it, and each takes a database of its
 * own. Where PostgreSQL is not installed, asking for it skips the test, or fails it if {@code CI} is true.
 *
 * <pre>{@code
 * TestDatabase database = TestPostgres.shared().newDatabase();
 * try (var server = TestServer.start(folder, TestServer.MEADOW, TestServer.inDatabase(database.url()))) {
 *     TestPostgres.shared().restart();
 * }
 * }</pre>
 */
public final class TestPostgres {
    /** A crash of this server loses every commit that did not ask to be synchronous. */
    private static final String SETTINGS = """
            ssl = on
            shared_buffers = 32MB
            fsync = off
            synchronous_commit = off
            wal_writer_delay = 10s
            """;

    private static TestPostgres shared;

    private final LocalPostgres server;
    private int databases;

    private TestPostgres(Path programs) throws IOException {
        server = new LocalPostgres(programs);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.create(SETTINGS);
        server.run(
                "openssl",
                "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost"
                        + " -keyout data/server.key -out data/server.crt");
    }

    /** Returns this JVM's server, and starts it if it is not running. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            Optional<Path> programs = LocalPostgres.findPrograms();
            String need = "needs PostgreSQL 15 or later, such as Debian's package postgresql";
            assumeTrue(programs.isPresent() || "true".equals(System.getenv("CI")), need);
            try {
                shared = new TestPostgres(programs.orElseThrow(() -> new AssertionError("This test " + need)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        shared.start();
        return shared;
    }

    /** Creates an empty database, whose owner is a new user without special rights. */
    public synchronized TestDatabase newDatabase() {
        String name = "world" + ++databases;
        var database = new TestDatabase(name, name, UUID.randomUUID().toString(), server.port());
        admin().execute("CREATE USER " + name + " PASSWORD '" + database.password() + "'");
        admin().execute("CREATE DATABASE " + name + " OWNER " + name);
        return database;
    }

    /** Returns the superuser's login. */
    public TestDatabase admin() {
        return new TestDatabase("postgres", LocalPostgres.SUPERUSER, server.password(), server.port());
    }

    /** Starts the server on its old port, unless it is running, and waits until it accepts connections. */
    public synchronized void start() {
        try {
            server.start();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("PostgreSQL did not start", e);
        }
    }

    /** Stops the server at once, as a crash would. */
    public synchronized void stop() {
        server.stop();
    }
}
