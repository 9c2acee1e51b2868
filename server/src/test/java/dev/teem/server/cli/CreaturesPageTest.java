package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the YAML of the manual's page on creatures. */
class CreaturesPageTest {
    @Test
    void theExamplesTogetherFitTheStarterWorld(@TempDir Path folder) throws IOException {
        CliResult.of("init", folder).succeeded();
        var examples = Manual.blocksOf("docs/creatures.md", "yaml");
        assertThat(examples).isNotEmpty();
        for (int i = 0; i < examples.size(); i++) {
            Files.writeString(
                    folder.resolve("example-" + i + ".yaml"), examples.get(i).text());
        }

        assertThat(CliResult.of("check", folder).succeeded()).contains("is OK");
    }
}
