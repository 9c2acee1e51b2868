package dev.teem.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.model.Bind;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;
import org.testcontainers.utility.DockerImageName;

/**
 * A container of Teem's image. It always runs under the tightest restrictions that the image supports: a read-only
 * root, a noexec temp folder and no capabilities.
 */
final class TeemContainer extends GenericContainer<TeemContainer> {
    static final long MEMORY_LIMIT = 384L << 20;

    private static final Map<String, Integer> PORTS =
            Map.of("TEEM_PORT", 7777, "TEEM_WS_PORT", 7778, "TEEM_ADMIN_PORT", 7779);
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<Bind> mounts = new ArrayList<>();
    private final Map<Integer, Integer> loopbackPorts = new HashMap<>();

    /**
     * Creates a container that has no network until {@link #reachable()} is called. Starting it does not wait for
     * readiness, because some tests expect it to exit.
     */
    TeemContainer() {
        super(DockerImageName.parse(ContainerImage.NAME));
        withImagePullPolicy(name -> false);
        withNetworkMode("none");
        withCreateContainerCmdModifier(create -> restrict(create.getHostConfig()));
        withStartupCheckStrategy(new StartupCheckStrategy() {
            @Override
            public StartupStatus checkStartupState(DockerClient client, String id) {
                return StartupStatus.SUCCESSFUL;
            }
        });
        waitingFor(new AbstractWaitStrategy() {
            @Override
            protected void waitUntilReady() {}
        });
    }

    private void restrict(HostConfig host) {
        host.withReadonlyRootfs(true)
                .withTmpFs(Map.of("/tmp", "rw,noexec"))
                .withCapDrop(Capability.ALL)
                .withSecurityOpts(List.of("no-new-privileges"))
                .withMemory(MEMORY_LIMIT)
                .withBinds(mounts);
    }

    /** Mounts {@code SOURCE:TARGET}, or {@code SOURCE:TARGET:ro}. */
    TeemContainer mounting(String mount) {
        mounts.add(Bind.parse(mount));
        return this;
    }

    TeemContainer reachable() {
        if (!ContainerImage.OFFLINE_ENGINE) {
            return withNetworkMode("bridge").withExposedPorts(PORTS.values().toArray(Integer[]::new));
        }
        PORTS.forEach((variable, port) -> {
            loopbackPorts.put(port, freePort());
            withEnv(variable, loopbackPorts.get(port).toString());
        });
        return withNetworkMode("host").withEnv("TEEM_BIND", "127.0.0.1").withEnv("TEEM_ADMIN_BIND", "127.0.0.1");
    }

    TeemContainer startAndAwaitReady() {
        start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .failFast(() -> !isRunning())
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .until(() -> get("/readyz").statusCode() == 200);
        } catch (RuntimeException e) {
            throw new AssertionError("it did not become ready:\n" + getLogs(), e);
        }
        return this;
    }

    int gamePort() {
        return port(7777);
    }

    /** Runs a command in the container, expects it to succeed, and returns what it printed. */
    String exec(String... command) throws IOException, InterruptedException {
        ExecResult result = execInContainer(command);
        assertThat(result.getExitCode()).as("%s: %s", List.of(command), result).isZero();
        assertThat(result.getStderr()).isEmpty();
        return result.getStdout().strip();
    }

    double metric(String series) throws IOException, InterruptedException {
        Stream<String> lines = get("/metrics").body().lines();
        return lines.filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no series " + series));
    }

    /** Stops the container as {@code docker stop} does, with ten seconds of grace, and returns the exit code. */
    int terminate() {
        dockerClient.stopContainerCmd(getContainerId()).withTimeout(10).exec();
        return awaitExit();
    }

    int kill() {
        dockerClient.killContainerCmd(getContainerId()).withSignal("KILL").exec();
        return awaitExit();
    }

    int awaitExit() {
        await().atMost(Duration.ofMinutes(1)).until(() -> !isRunning());
        return getCurrentContainerInfo().getState().getExitCodeLong().intValue();
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://" + getHost() + ":" + port(7779) + path));
        return HTTP.send(request.timeout(Duration.ofSeconds(10)).build(), HttpResponse.BodyHandlers.ofString());
    }

    private int port(int inImage) {
        return ContainerImage.OFFLINE_ENGINE ? loopbackPorts.get(inImage) : getMappedPort(inImage);
    }

    private static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
