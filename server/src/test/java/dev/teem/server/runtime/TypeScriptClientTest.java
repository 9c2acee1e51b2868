package dev.teem.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.server.auth.Role;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class TypeScriptClientTest {
    private static final Path CLIENT = Path.of("../protocol/typescript");

    @Test
    void itWalksAndSeesACreatureThatItsHostSpawns(@TempDir Path folder) throws Exception {
        assumeTrue(
                Files.exists(CLIENT.resolve("dist/index.js")) || "true".equals(System.getenv("CI")),
                "needs Node, and `npm ci && npm run build` in protocol/typescript");
        Path output = folder.resolve("output.txt");
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            Process node = new ProcessBuilder(
                            "node",
                            CLIENT.resolve("test/play.js").toString(),
                            "ws://127.0.0.1:" + server.server().wsPort(),
                            server.token("ann", Role.PLAYER),
                            server.token("host", Role.HOST),
                            "boar")
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            try {
                assertThat(node.waitFor(60, TimeUnit.SECONDS))
                        .as("it has ended")
                        .isTrue();
            } finally {
                node.destroyForcibly();
            }

            assertThat(node.exitValue()).as(Files.readString(output)).isZero();
            var seen = JsonMapper.shared().readTree(output);
            var ann = server.player("ann").scope();
            assertThat(ann.welcome().getPlayer()).isEqualTo(seen.get("player").asLong());
            assertThat(ann.warp().getFeet().getX()).isEqualTo(160);
            assertThat(ann.entity(seen.get("creature").asLong()).orElseThrow().archetype())
                    .isEqualTo("boar");
        }
    }
}
