package dev.teem.server.save;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A content folder and a data folder, on which a test can start and kill a real server process repeatedly. */
final class ProcessFixture implements AutoCloseable {
    /**
     * The content files of a flat world. Its spawners lie behind a player who stands at the start and looks along +z.
     */
    static final List<String> MEADOW = List.of(
            """
            world: {name: Test, seed: 7, day_length: 0, start: {space: meadow, at: [0, 64, 0]}}
            blocks: {grass: {}, stone: {}}
            spaces: {meadow: {start: [0, 64, 0], terrain: {flat: {height: 64, ground: grass}}}}
            categories: {animal: {}}
            buildings: {inn: {space: meadow, door: [10, 64, 10]}}
            """,
            """
            archetypes:
              troll: {category: animal, behavior: still}
              hare: {category: animal, behavior: still, tame_with: apple}
              post: {behavior: still}
            rules: {trolls: {archetype: troll}, hares: {archetype: hare}}
            spawners:
              lair: {policy: persistent, shape: {points: [[0, 0, 0]]}, rules: [trolls], max_alive: 1, cadence: 5, respawn_delay: 10m}
              warren: {shape: {region: {extent: [4, 1, 2]}}, rules: [hares], max_alive: 3, cadence: 5}
            """,
            "placements: {lair: {spawner: lair, space: meadow, at: [0, 64, -30]}}",
            "placements: {warren: {spawner: warren, space: meadow, at: [0, 64, -24]}}");

    static final int HOLDINGS_PER_SYSTEM = 3;
    static final String UNIVERSE = """
            spaces: {burrow: {template: true, terrain: {flat: {height: 8, ground: grass}}}}
            species: {mole: {homeworld: burrow}}
            universe:
              size: [400, 400]
              holdings_per_system: 3
              galaxies: {core: {at: [0, 0], size: [400, 400], tile: {size: [40, 40], system_size: 1, fill: 0.5}}}
            """;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Path data;
    final Path backups;
    private final Path content;
    private final List<TeemClient> clients = new CopyOnWriteArrayList<>();
    private TeemProcess teem;

    ProcessFixture(Path root, Path data, List<String> files) throws IOException {
        this.data = data;
        backups = root.resolve("backups");
        content = Files.createDirectories(root.resolve("content"));
        write(files);
    }

    ProcessFixture(Path root, List<String> files) throws IOException {
        this(root, root.resolve("data"), files);
    }

    static List<String> withUniverse() {
        return Stream.concat(MEADOW.stream(), Stream.of(UNIVERSE)).toList();
    }

    void write(List<String> files) throws IOException {
        for (int file = 0; file < files.size(); file++) {
            Files.writeString(content.resolve(file + ".yaml"), files.get(file));
        }
    }

    TeemProcess teem() {
        return teem;
    }

    /** Starts another server process on the same folders. It is not waited for, and the caller must close it. */
    TeemProcess launch() {
        return TeemProcess.start(
                TeemProcess.ENVIRONMENT, "serve", "--data", data.toString(), "--content", content.toString());
    }

    void start() {
        teem = TeemProcess.serve(data, "--content", content.toString());
        PersistenceFixture.until(() -> readiness() == 200);
    }

    TeemClient client(String name, Role role) {
        var client = teem.client(name, role).timeout(Duration.ofSeconds(60)).build();
        clients.add(client);
        return client;
    }

    TeemClient connect(String name, Role role) {
        var client = client(name, role);
        client.connect().join();
        return client;
    }

    /** Joins a player, who stands at the meadow's start with their back to the spawners. */
    TeemClient joinMeadow(String name) {
        var player = connect(name, Role.PLAYER);
        if (!player.scope().warp().getSpace().equals("meadow")) {
            player.travel("meadow").join();
            PersistenceFixture.until(() -> player.scope().warp().getSpace().equals("meadow"));
        }
        player.view(new Point(0.5, 64, 0.5), 0, 0);
        player.subscribe(1, 0).join();
        return player;
    }

    static long awaitOne(TeemClient player, String archetype) {
        PersistenceFixture.until(() -> !idsOf(player, archetype).isEmpty());
        return idsOf(player, archetype).get(0);
    }

    static List<Long> idsOf(TeemClient player, String archetype) {
        return player.scope().entities().stream()
                .filter(entity ->
                        entity.archetype().equals(archetype) && entity.state().getHealth() > 0)
                .map(entity -> entity.id())
                .toList();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + teem.adminPort() + path))
                .timeout(Duration.ofSeconds(60));
    }

    int readiness() {
        return HTTP.sendAsync(request("/readyz").build(), HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    HttpResponse<String> postCommand(String command) {
        var request = request("/console")
                .header("Authorization", "Bearer " + TeemProcess.token("ops", Role.ADMIN))
                .POST(HttpRequest.BodyPublishers.ofString(command));
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    void console(String command) {
        var response = postCommand(command);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    }

    /** Kills the server with SIGKILL, and closes its clients. */
    void kill() {
        if (teem != null) {
            teem.kill();
        }
        clients.forEach(TeemClient::close);
        clients.clear();
    }

    @Override
    public void close() {
        kill();
    }
}
