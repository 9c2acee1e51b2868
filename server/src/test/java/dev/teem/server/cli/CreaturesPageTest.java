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

        assertThat(CliResult.of("check", folder).succeeded()).contains("is OK").doesNotContain("Hint");
    }

    @Test
    void checkSaysWhenAReachIsTooShortForKeepAway(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("world.yaml"), """
                spaces: {meadow: {}}
                behaviors:
                  skirmisher: [{do: attack, keep_away: 9}, {do: idle}]
                archetypes:
                  archer: {behavior: skirmisher, reach: 10}
                  brawler: {behavior: skirmisher}
                """);

        assertThat(CliResult.of("check", folder).succeeded())
                .contains(
                        "Hint: archetype 'brawler' has a 'keep_away' of 9, but its 'reach' of 2 lets it keep only 1.8")
                .doesNotContain("archer");
    }
}
