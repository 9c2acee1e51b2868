package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    private static final String LINK = "http://127\\.0\\.0\\.1:(\\d+)/#token=([\\w.-]+)&player=[\\w.-]+\n";

    @TempDir
    Path world;

    @TempDir
    Path temp;

    @Test
    void aDesignersChangesAreReloadedOrStartAFreshWorldUnderTheSameLink() throws Exception {
        CliResult.of("init", world).succeeded();
        Path file = world.resolve("world.yaml");
        try (var demo = demo("--content", world.toString())) {
            var link = demo.await(LINK);
            demo.await("players 2  creatures [1-9]\\d*  spawns [1-9]\\d*  despawns \\d+  tick [\\d.]+ ms");

            Files.writeString(world.resolve("more.yaml"), "archetypes: {newt: {helth: 1}}");
            demo.await("more.yaml:1:\\d+: .*health");
            Files.writeString(world.resolve("more.yaml"), "archetypes: {newt: {health: 1}}");
            demo.await("Reloaded");
            Files.writeString(file, Files.readString(file).replaceFirst("seed: \\d+", "seed: 987"));
            demo.await("(?s)fresh world, for a change of the seed.*players 2");

            CliResult.of("console", "status", "--admin-port", link.group(1), "--token", link.group(2))
                    .succeeded();
            assertThat(temp).isDirectoryContaining("glob:**/teem-demo-*");
            assertThat(demo.terminate()).isZero();
        }
        assertThat(temp).isDirectoryNotContaining("glob:**/teem-demo-*");
    }

    @Test
    void inAUniverseBotsKeepArrivingAndLeaving() {
        try (var demo = demo("--world", "universe")) {
            demo.await("players 2 .* holdings [3-9]");

            assertThat(demo.terminate()).isZero();
        }
    }

    @Test
    void aDemoTakesTheSecretOfItsEnvironment() {
        try (var demo = TeemProcess.start(TeemProcess.ENVIRONMENT, "demo", "--bots=0")) {
            String port = demo.await(LINK).group(1);

            assertThat(CliResult.with(TeemProcess.ENVIRONMENT, "console", "time", "--admin-port", port)
                            .succeeded())
                    .isNotBlank();
            assertThat(demo.terminate()).isZero();
        }
    }

    private TeemProcess demo(String option, String value) {
        var environment = new HashMap<>(TeemProcess.ENVIRONMENT);
        environment.remove(Secrets.VARIABLE);
        environment.put("JDK_JAVA_OPTIONS", "\"-Djava.io.tmpdir=" + temp + "\"");
        return TeemProcess.start(environment, "demo", "--bots=2", option, value);
    }
}
