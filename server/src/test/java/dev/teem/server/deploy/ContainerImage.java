package dev.teem.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.testcontainers.DockerClientFactory;

/** Builds the container image of this checkout, once for all tests. */
final class ContainerImage {
    static final String NAME = "localhost/teem:test";

    /** Whether the engine is that of .ci/container-engine: Podman with no registry and no bridge network. */
    static final boolean OFFLINE_ENGINE =
            System.getenv().getOrDefault("RUNTIME_IMAGE", "").startsWith("localhost/teem-base");

    private static ProcessResult build;

    private ContainerImage() {}

    static synchronized void require() throws IOException {
        assumeTrue(
                "true".equals(System.getenv("CI"))
                        || DockerClientFactory.instance().isDockerAvailable(),
                "there is no container engine: start Docker, or use .ci/container-engine");
        if (build == null) {
            build = ProcessResult.run(new ProcessBuilder(buildCommand()).directory(new File("..")));
        }
        assertThat(build.status()).as("%s%s", build.out(), build.err()).isZero();
    }

    private static List<String> buildCommand() {
        var command = new ArrayList<>(List.of(OFFLINE_ENGINE ? "podman" : "docker", "build", "--tag", NAME));
        if (OFFLINE_ENGINE) {
            command.addAll(List.of("--layers", "--format=docker", "--pull-never", "--network=none"));
            command.add("--volume=" + System.getProperty("maven.repository") + ":/root/.m2/repository");
        }
        for (String base : List.of("BUILD_IMAGE", "RUNTIME_IMAGE")) {
            if (System.getenv(base) != null) {
                command.add("--build-arg=" + base + "=" + System.getenv(base));
            }
        }
        command.add(".");
        return command;
    }
}
