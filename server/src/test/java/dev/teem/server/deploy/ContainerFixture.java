package dev.teem.server.deploy;

import com.github.dockerjava.api.DockerClient;
import dev.teem.client.TeemClient;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.DockerClientFactory;

/**
 * Creates the content, volumes, containers and clients of one image test. Closing it removes the volumes, the
 * containers and the clients.
 */
final class ContainerFixture implements AutoCloseable {
    static final String SPACE = "meadow";

    private static final String SECRET = "a secret that is long enough for HS256";
    private static final String WORLD = """
            world: {seed: 1, start: {space: meadow, at: [0, 64, 0]}}
            blocks: {grass: {}, stone: {}, glass: {opaque: false}}
            spaces:
              meadow:
                terrain:
                  flat: {height: 64, ground: grass}
                  fills: [{block: stone, from: [8, 64, -60], to: [8, 90, 60]}] # Hides the spawners from the start.
            categories:
              animal: {cap: 100, per_player: 50}
              monster: {cap: 10}
            archetypes:
              boar: {category: animal, behavior: wander}
              troll: {category: monster, behavior: still}
            rules:
              boars: {archetype: boar}
              troll: {archetype: troll}
            spawners:
              field: {shape: {region: {extent: [8, 2, 8]}}, rules: [boars], max_alive: 6, cadence: 0.25s}
              lair:
                policy: persistent
                shape: {points: [[0, 0, 0]]}
                rules: [troll]
                max_alive: 1
                cadence: 0.25s
                respawn_delay: 1h
            placements:
              east-field: {spawner: field, space: meadow, at: [40, 64, 0]}
              north-lair: {spawner: lair, space: meadow, at: [40, 64, -20]}
              south-lair: {spawner: lair, space: meadow, at: [40, 64, 20]}
            """;

    private final DockerClient docker = DockerClientFactory.instance().client();
    private final Deque<Runnable> cleanUp = new ArrayDeque<>();
    private final Path content;

    ContainerFixture(Path emptyFolder) throws IOException {
        content = emptyFolder;
        Path file = Files.writeString(content.resolve("world.yaml"), WORLD);
        for (Path path : new Path[] {content, file}) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    String newVolume() {
        String name = "teem-test-" + UUID.randomUUID();
        docker.createVolumeCmd().withName(name).exec();
        // A volume must be removed after every container that mounts it.
        cleanUp.addLast(() -> docker.removeVolumeCmd(name).exec());
        return name;
    }

    /** Creates a container with no settings and no mounts. */
    TeemContainer container() {
        var container = new TeemContainer();
        cleanUp.addFirst(container::stop);
        return container;
    }

    /** Creates a container with the test content and secret, which keeps its data on the given volume. */
    TeemContainer world(String volume) {
        return container()
                .mounting(volume + ":/data")
                .mounting(content + ":/content:ro")
                .withEnv("TEEM_CONTENT", "/content")
                .withEnv(Secrets.VARIABLE, SECRET);
    }

    TeemContainer serve(String volume) {
        return world(volume).reachable().startAndAwaitReady();
    }

    String token(String name, Role role) throws IOException {
        Secrets secrets = Secrets.findOrCreate(Map.of(Secrets.VARIABLE, SECRET), content);
        return secrets.sign(name, role, Duration.ofHours(1));
    }

    TeemClient join(TeemContainer server, String name, Role role) throws IOException {
        return join(server, token(name, role));
    }

    TeemClient join(TeemContainer server, String token) {
        TeemClient client = TeemClient.to("tcp://" + server.getHost() + ":" + server.gamePort())
                .token(token)
                .reconnect(false)
                .build();
        cleanUp.addFirst(client::close);
        client.connect().join();
        return client;
    }

    @Override
    public void close() {
        cleanUp.forEach(Runnable::run);
    }
}
