package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.mesh.LevelBuilder;
import dev.teem.content.mesh.LevelBuilder.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's page on meshes, with a generated level in place of the reader's own. */
class MeshesPageTest {
    /** A yard, and a roofed hall whose upper floor is reached by a ramp. */
    private static final LevelBuilder CASTLE = new LevelBuilder()
            .floor(-15, -31, 15, 4, 0)
            .room(-14, 0, -30, 14, 4.5, -16, Side.SOUTH)
            .room(-14, 5, -30, 14, 9, -16, Side.EAST)
            .floor(-14, -30, 14, -16, 5)
            .floor(-14, -30, 14, -16, 9.5)
            .floor(14, -26, 18, -20, 5)
            .ramp(14, 0, -20, 18, 5, -8, Side.NORTH)
            .floor(15, -8, 18, 4, 0)
            .material("Glass")
            .box(-12, 0, -8, -8, 2, -7.9)
            .material("Water")
            .triangle(-14, 0.2, 0, -14, 0.2, 3, -10, 0.2, 3)
            .object("banner_decor")
            .box(0, 3, -16, 1, 4, -15);

    @Test
    void theExamplesPutCreaturesOnBothFloors(@TempDir Path folder) throws IOException {
        CliResult.of("init", folder).succeeded();
        Path world = folder.resolve("world.yaml");
        Files.writeString(world, Files.readString(world).replace("{space: meadow, at: [0, 64, 0]}", "{space: castle}"));
        Files.writeString(folder.resolve("castle.obj"), CASTLE.toObj());
        var examples = Manual.blocksOf("docs/meshes.md", "yaml");
        for (int i = 0; i < examples.size(); i++) {
            Files.writeString(
                    folder.resolve("example-" + i + ".yaml"),
                    examples.get(i).text().replace("castle.glb", "castle.obj"));
        }
        Path report = folder.resolve("report.html");

        assertThat(CliResult.of("check", folder).succeeded())
                .contains("is OK", "'castle.obj' has ")
                .doesNotContain("Hint");
        assertThat(CliResult.of("simulate", folder, "--ticks", "30s", "--players", "1", "--report", report)
                        .succeeded())
                .contains("patrol", "follow")
                .doesNotContain("hall-", "castle-");
        assertThat(Files.readString(report))
                .containsSubsequence(
                        "castle, the floor at y 0", "data:image/png", "castle, the floor at y 5", "data:image/png");
    }
}
