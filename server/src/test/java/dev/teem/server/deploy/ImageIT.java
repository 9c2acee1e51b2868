package dev.teem.server.deploy;

import static dev.teem.server.deploy.ContainerFixture.SPACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Hello;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.Role;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** The image, as an operator and a game meet it. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ImageIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private ContainerFixture fixture;

    @BeforeAll
    static void buildImage() throws IOException {
        ContainerImage.require();
    }

    @BeforeEach
    void openSite(@TempDir Path content) throws IOException {
        fixture = new ContainerFixture(content);
    }

    @AfterEach
    void closeSite() {
        fixture.close();
    }

    @Test
    void withNoArgumentsItServesOnAllInterfacesAndSaysHowToGetAToken() throws Exception {
        TeemContainer server = fixture.container();
        server.start();
        String[] healthCheck = server.getContainerInfo().getConfig().getHealthcheck().getTest().stream()
                .skip(1)
                .toArray(String[]::new);
        await().atMost(PATIENCE).until(() -> server.execInContainer(healthCheck).getExitCode() == 0);

        String token = server.exec("teem", "token", "alice");
        String secret = server.exec("cat", "/data/auth-secret");

        assertThat(token).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+");
        assertThat(server.exec("teem", "console", "status")).containsIgnoringCase("valley");
        assertThat(server.exec("id", "-u")).isEqualTo("10001");
        String sockets = server.exec("sh", "-c", "cat /proc/net/tcp*");
        for (int port : new int[] {7777, 7778, 7779}) {
            assertThat(sockets).containsPattern(" 0+:%04X 0+:0000 0A ".formatted(port));
        }
        assertThat(server.terminate()).isZero();
        assertThat(server.getLogs()).contains("docker exec").doesNotContain(token, secret);
        assertThat(server.getLogs().lines())
                .allMatch(line -> JsonMapper.shared().readTree(line).isObject());
    }

    @Test
    void itServesTheBundledWorldToAPlayerWithATokenFromTheContainer() throws Exception {
        TeemContainer server = fixture.container()
                .mounting(fixture.newVolume() + ":/data")
                .reachable()
                .startAndAwaitReady();

        TeemClient alice = fixture.join(server, server.exec("teem", "token", "alice"));
        alice.subscribe(3, 2).join();
        alice.view(Point.of(alice.scope().warp().getFeet()), 0, 0);

        long self = alice.scope().welcome().getPlayer();
        await().atMost(PATIENCE).until(() -> alice.scope().entities().stream().anyMatch(entity -> entity.id() != self));
        assertThat(alice.scope().warp().getSpace()).isEqualTo("valley");
        assertThat(server.exec("stat", "-c", "%u:%g", "/data", "/backups").lines())
                .containsOnly("10001:10001");
    }

    @ParameterizedTest(name = "after {0}")
    @CsvSource({"SIGTERM, 0", "SIGKILL, 137"})
    void aRestartKeepsTheSpawnersAndDropsTheAmbientCreatures(String signal, int exitCode) throws Exception {
        String volume = fixture.newVolume();
        TeemContainer first = fixture.serve(volume);
        String token = first.exec("teem", "token", "alice");
        TeemClient alice = playUntilTheFieldIsFull(first, token);
        await().atMost(PATIENCE).until(() -> ids(alice, "troll").size() == 2);
        List<Long> boars = ids(alice, "boar");
        List<Long> trolls = ids(alice, "troll");
        fixture.join(first, "game", Role.HOST)
                .batch()
                .damage(trolls.get(0), 1000)
                .sendOrFail()
                .join();

        assertThat(signal.equals("SIGTERM") ? first.terminate() : first.kill()).isEqualTo(exitCode);
        TeemContainer second = fixture.serve(volume);

        assertThat(ids(watch(second), "boar")).isEmpty();
        TeemClient aliceAgain = playUntilTheFieldIsFull(second, token);
        assertThat(second.metric("teem_spawners")).isEqualTo(3);
        assertThat(aliceAgain.scope().welcome().getPlayer())
                .isEqualTo(alice.scope().welcome().getPlayer());
        assertThat(ids(aliceAgain, "boar")).doesNotContainAnyElementsOf(boars);
        // One lair still knows its troll, and the other its hour of waiting.
        await().during(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(ids(aliceAgain, "troll")).containsExactly(trolls.get(1)));
    }

    @Test
    void killedRepeatedlyItStartsAndNeverCopiesANativeLibrary() throws Exception {
        String volume = fixture.newVolume();
        for (int life = 0; life < 3; life++) {
            TeemContainer server = fixture.serve(volume);

            assertThat(server.exec("find", "/tmp", "/data", "-name", "*.so*")).isEmpty();
            assertThat(server.exec("grep", "-E", "rocksdb|netty", "/proc/1/maps"))
                    .contains("rocksdb", "epoll")
                    .satisfies(maps -> assertThat(maps.lines()).allMatch(line -> line.contains(" /opt/teem/native/")));
            server.kill();
        }
    }

    /** The cache was made with G1, no memory limit and a heap of 512 MiB. This container has a limit of 384 MiB. */
    @ParameterizedTest(name = "with {0}")
    @CsvSource({
        "-XX:AOTMode=on, true",
        "-XX:AOTMode=on -Xmx8g, true",
        "-XX:AOTMode=on -XX:+UseSerialGC, true",
        "-XX:+UseZGC, false",
        "-XX:StartFlightRecording, false"
    })
    void itUsesTheAheadOfTimeCacheOrStartsWithoutIt(String javaOptions, boolean usesCache) throws Exception {
        TeemContainer server = fixture.world(fixture.newVolume())
                .withEnv("TEEM_JAVA_OPTS", javaOptions)
                .reachable()
                .startAndAwaitReady();

        assertThat(server.exec("cat", "/proc/1/maps").contains("/opt/teem/teem.aot"))
                .as(server::getLogs)
                .isEqualTo(usesCache);
        assertThat(server.getLogs().contains("[aot")).as(server::getLogs).isEqualTo(!usesCache);
        assertThat(spawnSaved(fixture.join(server, "game", Role.HOST))).isPositive();
        assertThat(server.terminate()).isZero();
    }

    @Test
    void theAheadOfTimeCacheHoldsNoMachineCodeOfTheProcessorThatBuiltIt() {
        TeemContainer version = fixture.container()
                .withEnv("TEEM_JAVA_OPTS", "-XX:AOTMode=on -XX:+AOTAdapterCaching -Xlog:aot+codecache+init")
                .withCommand("--version");
        version.start();

        assertThat(version.awaitExit()).isZero();
        assertThat(version.getLogs()).contains("AOT Code Cache is empty");
    }

    @Test
    void aStalledClientNeitherDelaysTheStopNorCostsAnAcknowledgedChange() throws Exception {
        String volume = fixture.newVolume();
        TeemContainer server = fixture.serve(volume);
        TeemClient host = fixture.join(server, "game", Role.HOST);
        var acknowledged = new ArrayList<Long>();
        try (var stalled = new Socket()) {
            stalled.setReceiveBufferSize(1024);
            stalled.connect(new InetSocketAddress(server.getHost(), server.gamePort()));
            Hello.Builder hello =
                    Hello.newBuilder().setProtocolVersion(1).setToken(fixture.token("bob", Role.OBSERVER));
            ClientMessage.newBuilder().setHello(hello).build().writeDelimitedTo(stalled.getOutputStream());
            ClientMessage.newBuilder().setSubscribe(around()).build().writeDelimitedTo(stalled.getOutputStream());
            acknowledged.add(spawnSaved(host));
            flood(host);
            acknowledged.add(spawnSaved(host));

            assertThat(server.terminate()).isZero();
        }

        assertThat(ids(watch(fixture.serve(volume)), "troll")).containsExactlyElementsOf(acknowledged);
    }

    @Test
    void aBackupUnderLoadRestoresEveryChangeAcknowledgedBeforeIt() throws Exception {
        String backups = fixture.newVolume() + ":/backups";
        TeemContainer server = fixture.world(fixture.newVolume())
                .mounting(backups)
                .withEnv("TEEM_BACKUP_DIR", "/backups")
                .reachable()
                .startAndAwaitReady();
        TeemClient host = fixture.join(server, "game", Role.HOST);
        var acknowledged = new CopyOnWriteArrayList<Long>();
        var done = new AtomicBoolean();
        var load = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                acknowledged.add(spawnSaved(host));
            }
        });
        await().atMost(PATIENCE).until(() -> acknowledged.size() >= 10);

        List<Long> before = List.copyOf(acknowledged);
        server.exec("teem", "console", "backup");
        done.set(true);
        load.join();
        server.kill();

        String restored = fixture.newVolume();
        TeemContainer restore = fixture.world(restored).mounting(backups).withCommand("restore", "/backups");
        restore.start();
        assertThat(restore.awaitExit()).as(restore::getLogs).isZero();
        assertThat(ids(watch(fixture.serve(restored)), "troll")).containsAll(before);
    }

    @Test
    void aSecondServerOnTheVolumeIsRefusedAndTheFirstGoesOn() throws Exception {
        String volume = fixture.newVolume();
        TeemContainer first = fixture.serve(volume);

        assertRefused(fixture.world(volume), "in use");

        assertThat(spawnSaved(fixture.join(first, "game", Role.HOST))).isPositive();
    }

    @Test
    void anUnwritableVolumeOrAShortSecretStopsTheStartWithOneLine() {
        assertRefused(fixture.container().mounting(fixture.newVolume() + ":/data:ro"), "/data");
        assertRefused(fixture.container().withEnv("TEEM_AUTH_SECRET", "hunter2"), "too short");
    }

    private static void assertRefused(TeemContainer server, String cause) {
        server.start();
        assertThat(server.awaitExit()).isOne();
        assertThat(server.getLogs()).hasLineCount(1).contains(cause).doesNotContain("hunter2");
    }

    private TeemClient playUntilTheFieldIsFull(TeemContainer server, String token) {
        TeemClient player = fixture.join(server, token);
        player.subscribe(2, 2).join();
        player.view(Point.of(player.scope().warp().getFeet()), 270, 0);
        await().atMost(PATIENCE).until(() -> ids(player, "boar").size() == 6);
        return player;
    }

    /** An observer, who wakes no spawner, once its scope holds everything near the start. */
    private TeemClient watch(TeemContainer server) throws IOException {
        TeemClient observer = fixture.join(server, "watcher", Role.OBSERVER);
        long subscribed = observer.subscribe(around()).join().getTick();
        await().atMost(PATIENCE).until(() -> observer.scope().tick() >= subscribed);
        return observer;
    }

    private static Subscribe around() {
        Box.Builder box =
                Box.newBuilder().setMin(new Point(-100, 0, -100).cell()).setMax(new Point(100, 127, 100).cell());
        return Subscribe.newBuilder().setSpace(SPACE).setWatch(box).build();
    }

    private static HostCommand.Builder spawn(String archetype, boolean saved) {
        return HostCommand.newBuilder()
                .setSpawn(Spawn.newBuilder()
                        .setSpace(SPACE)
                        .setArchetype(archetype)
                        .setAt(new Point(-20.5, 64, 0.5).toPosition())
                        .setSaved(saved));
    }

    private static long spawnSaved(TeemClient host) {
        return host.batch().add(spawn("troll", true)).sendOrFail().join().get(0).getId();
    }

    /** Makes 12 MB of frames for whoever watches, which is more than the sockets between them hold. */
    private static void flood(TeemClient host) {
        Batch spawns = host.batch();
        for (int i = 0; i < 200; i++) {
            spawns.add(spawn("boar", false));
        }
        List<Result> boars = spawns.sendOrFail().join();
        for (int round = 0; round < 15; round++) {
            ByteString note = ByteString.copyFromUtf8(Integer.toHexString(round).repeat(4000));
            Batch notes = host.batch();
            boars.forEach(boar -> notes.setAttribute(boar.getId(), "note", note));
            notes.sendOrFail().join();
        }
    }

    private static List<Long> ids(TeemClient client, String archetype) {
        return client.scope().entities().stream()
                .filter(entity -> entity.archetype().equals(archetype))
                .map(Entity::id)
                .sorted()
                .toList();
    }
}
