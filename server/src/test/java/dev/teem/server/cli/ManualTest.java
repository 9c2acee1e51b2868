package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.runtime.ContentSource;
import dev.teem.server.simulate.Findings;
import dev.teem.server.simulate.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Does what the manual says, as it says it. */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    @TempDir
    Path folder;

    private final List<TeemProcess> running = new ArrayList<>();

    @AfterEach
    void stop() {
        running.forEach(TeemProcess::close);
    }

    /** Group 1 is the language, and group 2 the text. */
    private static List<MatchResult> blocksOf(String page) throws IOException {
        return Pattern.compile("```(\\w+)\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .toList();
    }

    @Test
    void theTutorialWorksFromStartToEnd() throws IOException {
        var environment = new HashMap<>(TeemProcess.ENVIRONMENT);
        environment.put("TEEM_DATA", folder.resolve("data").toString());
        var said = new StringBuilder();
        for (var block : blocksOf("docs/tutorial.md")) {
            switch (block.group(1)) {
                case "yaml" -> {
                    Files.writeString(folder.resolve("my-world/owls.yaml"), block.group(2));
                    running.get(0).await("Reloaded");
                }
                case "console" -> {
                    String token = running.get(0).await("#token=([\\w.-]+)").group(1);
                    org.awaitility.Awaitility.await()
                            .atMost(Duration.ofMinutes(1))
                            .untilAsserted(() -> assertThat(Run.with(
                                                    environment,
                                                    "console",
                                                    "--token",
                                                    token,
                                                    block.group(2).strip())
                                            .out())
                                    .contains("failed the condition time"));
                }
                default -> block.group(2).lines().forEach(line -> said.append(type(line, environment)));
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
            return Run.with(environment, (Object[]) words).succeeded();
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
        Run.of("init", folder).succeeded();
        var recipes = blocksOf("docs/recipes.md");
        assertThat(recipes).hasSize(4);
        for (var recipe : recipes) {
            Files.writeString(folder.resolve("recipe.yaml"), recipe.group(2));
            // No host is there to make a space from the template.
            Run.of("check", folder).succeeded();
            Files.writeString(
                    folder.resolve("recipe.yaml"), recipe.group(2).replace("template: true", "template: false"));

            Findings findings = Simulator.run(new ContentSource.Folder(folder).read(), 6000, 4, tick -> {});

            assertThat(findings.silent()).as(recipe.group(2)).isEmpty();
            assertThat(findings.releases() > 0).isEqualTo(recipe.group(2).contains("buildings:"));
        }
    }

    @Test
    void everyLinkBetweenPagesLeadsSomewhere() throws IOException {
        List<Path> pages;
        try (var top = Files.list(ROOT);
                var docs = Files.list(ROOT.resolve("docs"))) {
            pages = Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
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
