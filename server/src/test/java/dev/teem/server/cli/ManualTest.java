package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.runtime.ContentSource;
import dev.teem.server.tools.simulate.SimulationResult;
import dev.teem.server.tools.simulate.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Does what the manual says, as it says it. */
class ManualTest {
    @TempDir
    Path folder;

    private final List<TeemProcess> running = new ArrayList<>();

    @AfterEach
    void stop() {
        running.forEach(TeemProcess::close);
    }

    @Test
    void theTutorialWorksFromStartToEnd() throws IOException {
        var environment = new HashMap<>(TeemProcess.ENVIRONMENT);
        environment.put("TEEM_DATA", folder.resolve("data").toString());
        var said = new StringBuilder();
        for (var block : Manual.blocksOf("docs/tutorial.md")) {
            switch (block.language()) {
                case "yaml" -> {
                    Files.writeString(folder.resolve("my-world/owls.yaml"), block.text());
                    running.get(0).await("Reloaded");
                }
                case "console" -> {
                    String token = running.get(0).await("#token=([\\w.-]+)").group(1);
                    Awaitility.await()
                            .atMost(Duration.ofMinutes(1))
                            .untilAsserted(() -> assertThat(CliResult.with(
                                                    environment,
                                                    "console",
                                                    "--token",
                                                    token,
                                                    block.text().strip())
                                            .out())
                                    .contains("failed the condition ground"));
                    Path owls = folder.resolve("my-world/owls.yaml");
                    Files.writeString(owls, Files.readString(owls).replace("stone", "grass"));
                    Awaitility.await()
                            .atMost(Duration.ofMinutes(1))
                            .untilAsserted(() -> assertThat(
                                            CliResult.with(environment, "console", "--token", token, "why west-roost")
                                                    .out())
                                    .contains("full"));
                }
                default -> block.text().lines().forEach(line -> said.append(type(line, environment)));
            }
        }

        assertThat(said).contains("is OK", "Spawns:", "bots 3/3", "ambient_cap");
        assertThat(folder.resolve("my-world.html")).content().contains("east-field");
    }

    private String type(String line, Map<String, String> environment) {
        String[] words = line.replace("my-world", folder.resolve("my-world").toString())
                .replaceFirst("^\\./teem ", "")
                .split(" ", -1);
        if (!List.of("demo", "serve").contains(words[0])) {
            return CliResult.with(environment, (Object[]) words).succeeded();
        }
        stop();
        environment.putAll(TeemProcess.ENVIRONMENT);
        var server = TeemProcess.start(environment, words);
        running.add(server);
        environment.put("TEEM_PORT", String.valueOf(server.port()));
        environment.put("TEEM_ADMIN_PORT", String.valueOf(server.adminPort()));
        return "";
    }

    @Test
    void everyRecipeFitsTheStarterWorldAndFires() throws Exception {
        CliResult.of("init", folder).succeeded();
        var recipes = Manual.blocksOf("docs/recipes.md", "yaml");
        assertThat(recipes).hasSize(11);
        for (var recipe : recipes) {
            Files.writeString(folder.resolve("recipe.yaml"), recipe.text());
            // No host is there to make a space from the template.
            CliResult.of("check", folder).succeeded();
            Files.writeString(
                    folder.resolve("recipe.yaml"), recipe.text().replace("template: true", "template: false"));

            SimulationResult result = Simulator.run(new ContentSource.Folder(folder).read(), 6000, 4, tick -> {});

            assertThat(result.silent()).as(recipe.text()).isEmpty();
            assertThat(result.releases() > 0).isEqualTo(recipe.text().contains("buildings:"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/spawning.md"})
    void theOpeningExampleFitsTheStarterWorldAndFires(String page) throws Exception {
        CliResult.of("init", folder).succeeded();
        Files.writeString(
                folder.resolve("example.yaml"),
                Manual.blocksOf(page, "yaml").get(0).text());

        SimulationResult result = Simulator.run(new ContentSource.Folder(folder).read(), 6000, 4, tick -> {});

        assertThat(result.silent()).isEmpty();
    }

    @Test
    void everyLinkBetweenPagesLeadsSomewhere() throws IOException {
        List<Path> pages = Manual.pages();
        var broken = new ArrayList<String>();
        for (Path page : pages) {
            for (var link : Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (!link.group(2).isEmpty() && !anchorsOf(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
                }
            }
        }

        assertThat(pages).isNotEmpty();
        assertThat(broken).isEmpty();
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^a-z0-9 _-]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }
}
