package dev.teem.server.cli;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.ByteString;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's code as it is printed, but for its ports, in the world that {@code teem init} writes. */
class ExamplesTest {
    private static final Path PACKAGE = Manual.ROOT.resolve("protocol/typescript");
    private static final Set<String> CODE = Set.of("java", "js", "javascript", "ts", "typescript");
    private static final Pattern FILE_NAME = Pattern.compile("\\A// (\\w+\\.mjs)|public class (\\w+)");

    @TempDir
    Path folder;

    @Test
    void everyExampleIsOneThatIsRunHere() throws IOException {
        assertThat(examples())
                .containsOnlyKeys(
                        "Hunter.java",
                        "hunter.mjs",
                        "Greeter.java",
                        "greeter.mjs",
                        "Trade.java",
                        "Shop.java",
                        "Buyer.java",
                        "raffle.mjs",
                        "Trophies.java",
                        "crypts.mjs",
                        "moon.mjs",
                        "watcher.mjs",
                        "CONTRIBUTING.md");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Hunter.java", "hunter.mjs"})
    void theHunterWalksAndStrikes(String file) throws Exception {
        try (var server = serve("")) {
            TeemClient host = server.host();
            var spot = new Point(5.5, 64, 0.5); // Out of reach until the hunter has walked.
            long boar = done(host.batch().spawn("meadow", "boar", spot).sendOrFail())
                    .get(0)
                    .getId();
            done(host.batch().steer(boar, spot).sendOrFail());

            try (var hunter = run(file, server, Role.PLAYER)) {
                assertThat(hunter.exitCode()).as(hunter.output()).isZero();
                assertThat(hunter.output()).contains("hound", "Struck " + boar);
            }

            var scope = server.player("example").scope();
            assertThat(Point.of(scope.warp().getFeet()).x()).isBetween(2.49, 2.51);
            assertThat(scope.entity(boar).orElseThrow().state().getHealth()).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Greeter.java", "greeter.mjs"})
    void theGreeterSpawnsAndListens(String file) throws Exception {
        try (var server = serve("");
                var greeter = run(file, server, Role.HOST)) {
            long boar = Long.parseLong(greeter.await("Spawned (\\d+)").group(1));

            var ann = server.player("ann").scope();

            assertThat(ann.entity(boar).orElseThrow().archetype()).isEqualTo("boar");
            until("Ann has her apple", () -> ann.inventory().equals(Map.of("apple", 1)));
        }
    }

    @Test
    void theTradeFailsWholeOrHappensOnce() throws Exception {
        try (var server = serve("")) {
            var ann = server.player("ann").scope();
            var bob = server.player("bob").scope();
            TeemClient host = server.host();
            done(host.batch()
                    .changeInventory(bob.welcome().getPlayer(), Map.of("sword", 2))
                    .sendOrFail());
            assertThat(outputOf("Trade.java", server)).contains("changed nothing");

            done(host.batch()
                    .changeInventory(ann.welcome().getPlayer(), Map.of("gold", 120))
                    .sendOrFail());
            assertThat(outputOf("Trade.java", server)).contains("Traded");
            assertThat(outputOf("Trade.java", server)).contains("Already traded");
            until("Ann has paid once", () -> ann.inventory().equals(Map.of("gold", 70, "sword", 1)));
            until("Bob is paid once", () -> bob.inventory().equals(Map.of("gold", 50, "sword", 1)));
        }
    }

    @Test
    void theShopSellsOnlyWhatTheBuyerCanPayFor() throws Exception {
        try (var server = serve("");
                var shop = run("Shop.java", server, Role.HOST)) {
            shop.await("open");

            for (String answer : List.of("sold", "refused")) {
                try (var buyer = run("Buyer.java", server, Role.PLAYER)) {
                    assertThat(buyer.exitCode()).as(buyer.output()).isZero();
                    assertThat(buyer.output()).contains(answer + ": ", "gold=5", "sword=1");
                }
            }
        }
    }

    @Test
    void theRaffleNumbersItsTickets() throws Exception {
        try (var server = serve("")) {
            var ann = server.player("ann").scope();
            done(server.host()
                    .batch()
                    .changeInventory(ann.welcome().getPlayer(), Map.of("gold", 12))
                    .sendOrFail());

            assertThat(outputOf("raffle.mjs", server)).contains("Sold ticket 1");
            assertThat(outputOf("raffle.mjs", server)).contains("Sold ticket 2");
            assertThat(outputOf("raffle.mjs", server)).contains("changed nothing");
            until(
                    "Ann has her ticket",
                    () -> ByteString.copyFromUtf8("2").equals(ann.data().get("ticket")));
        }
    }

    @Test
    void aTrophyDropsWhereABoarIsKilled() throws Exception {
        try (var server = serve("");
                var trophies = run("Trophies.java", server, Role.HOST)) {
            trophies.await("Listening");
            var ann = server.player("ann").scope();
            TeemClient host = server.host();
            long boar = done(host.batch()
                            .spawn("meadow", "boar", new Point(9, 64, 0))
                            .sendOrFail())
                    .get(0)
                    .getId();

            done(host.batch().damage(boar, 1000, ann.welcome().getPlayer()).sendOrFail());

            until(
                    "a trophy drops",
                    () -> ann.entities().stream()
                            .anyMatch(entity -> entity.archetype().equals("trophy")));
        }
    }

    @Test
    void theBloodMoonRisesAndSetsWithItsHost() throws Exception {
        try (var server = serve("---\n" + Manual.firstBlockUnder("docs/live-events.md", "A blood moon"));
                var moon = run("moon.mjs", server, Role.HOST)) {
            moon.await("risen");
            var ann = server.player("ann").scope();
            until(
                    "horrors come",
                    () -> server.console(Role.OBSERVER, "trace graveyard")
                            .body()
                            .contains("spawns_by_rule: horrors"));

            done(server.host()
                    .batch()
                    .teleport(ann.welcome().getPlayer(), "meadow", new Point(-20, 64, 0))
                    .sendOrFail());
            until("Ann has a torch", () -> ann.inventory().containsKey("torch"));

            assertThat(moon.terminate()).as(moon.output()).isZero();
            assertThat(server.console(Role.OBSERVER, "why blood-moon").body()).contains("off: set for the world");
        }
    }

    @Test
    void theDungeonsHostTakesAPlayerInAndOut() throws Exception {
        String dungeon = Manual.firstBlockUnder("docs/recipes.md", "A dungeon for each party");
        try (var server = serve("---\n" + dungeon);
                var crypts = run("crypts.mjs", server, Role.HOST)) {
            crypts.await("open");
            TeemClient ann = server.player("ann");
            String crypt = "crypt-" + ann.scope().welcome().getPlayer();

            done(ann.signal("enter"));
            until(
                    "a skeleton comes",
                    () -> ann.scope().entities().stream()
                            .anyMatch(entity -> entity.archetype().equals("skeleton")));
            assertThat(ann.scope().warp().getSpace()).isEqualTo(crypt);

            done(ann.signal("leave"));
            until("Ann is back", () -> ann.scope().warp().getSpace().equals("meadow"));
            assertThat(server.<Boolean>ask(world -> world.spaces().find(crypt) == null))
                    .as(crypts.output())
                    .isTrue();
        }
    }

    @Test
    void thePackagesOwnExampleListsWhatItSees() throws Exception {
        try (var server = serve("");
                var watcher = run("watcher.mjs", server, Role.PLAYER)) {
            assertThat(watcher.await("hound .* y: (\\d+)").group(1)).isEqualTo("64");
        }
    }

    @Test
    void theJavaScriptIsAlsoStrictTypeScript() throws IOException {
        installPackage();
        var command =
                new ArrayList<>(List.of(PACKAGE.resolve("node_modules/.bin/tsc").toString()));
        command.addAll(List.of("--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--skipLibCheck"));
        command.addAll(List.of(
                "--types",
                "node",
                "--typeRoots",
                PACKAGE.resolve("node_modules/@types").toString()));
        for (var example : examples().entrySet()) {
            if (example.getKey().endsWith(".mjs")) {
                Path typed = folder.resolve(example.getKey().replace(".mjs", ".mts"));
                command.add(Files.writeString(typed, example.getValue()).toString());
            }
        }

        try (var compiler = TeemProcess.launch(command, Map.of())) {
            assertThat(compiler.exitCode()).as(compiler.output()).isZero();
        }
    }

    @Test
    void theContributorsScenePasses() throws IOException {
        Path source = Files.writeString(
                folder.resolve("Story.java"), """
                import static dev.teem.server.core.Scene.at;
                import static org.assertj.core.api.Assertions.assertThat;
                import dev.teem.server.core.Scene;
                import dev.teem.server.core.command.action.AttackAction;
                class Story { public static void main(String[] args) { %s } }
                """.formatted(examples().get("CONTRIBUTING.md")));

        try (var story = TeemProcess.java(List.of(source.toString()))) {
            assertThat(story.exitCode()).as(story.output()).isZero();
        }
    }

    @Test
    void theProtocolsBytesAreWelcomed() throws Exception {
        String hello = Manual.blocksOf("docs/protocol.md", "hex").get(0).text().strip();
        try (var server = serve("");
                var socket = new Socket(
                        InetAddress.getLoopbackAddress(), server.server().port())) {
            socket.getOutputStream().write(HexFormat.ofDelimiter(" ").parseHex(hello));

            assertThat(ServerMessage.parseDelimitedFrom(socket.getInputStream())
                            .getWelcome()
                            .getPlayer())
                    .isPositive();
        }
    }

    @Test
    void theClientsAreInstalledAtThisVersion() throws IOException {
        String version = Files.readString(Manual.ROOT.resolve("protocol/pom.xml"))
                .replaceFirst("(?s).*?<version>(.*?)</version>.*", "$1");

        assertThat(Manual.ROOT.resolve("docs/clients.md"))
                .content()
                .contains("<version>" + version + "</version>", "teem-client-" + version + ".tgz");
        assertThat(PACKAGE.resolve("package.json")).content().contains("\"version\": \"" + version + "\"");
    }

    /** By the file that each is saved as. One that names none goes by its page. */
    private static Map<String, String> examples() throws IOException {
        var examples = new TreeMap<String, String>();
        for (Path page : Manual.pages()) {
            for (var block : Manual.blocksOf(page.toString())) {
                if (CODE.contains(block.language())) {
                    String name = FILE_NAME
                            .matcher(block.text())
                            .results()
                            .findFirst()
                            .map(found -> found.group(1) == null ? found.group(2) + ".java" : found.group(1))
                            .orElse(page.getFileName().toString());
                    assertThat(examples.put(name, block.text()))
                            .as("another example named " + name)
                            .isNull();
                }
            }
        }
        return examples;
    }

    private TestServer serve(String more) throws IOException {
        CliResult.of("init", folder.resolve("starter")).succeeded();
        return TestServer.start(folder, Files.readString(folder.resolve("starter/world.yaml")) + more);
    }

    private TeemProcess run(String file, TestServer server, Role role) throws IOException {
        String code = examples()
                .get(file)
                .replace("localhost:7777", "127.0.0.1:" + server.server().port())
                .replace("localhost:7778", "127.0.0.1:" + server.server().wsPort());
        String source = Files.writeString(folder.resolve(file), code).toString();
        String token = server.token("example", role);
        if (file.endsWith(".java")) {
            return TeemProcess.java(List.of(source, token));
        }
        installPackage();
        return TeemProcess.launch(List.of("node", source, token), Map.of());
    }

    /** Runs a host's example to its end. */
    private String outputOf(String file, TestServer server) throws IOException {
        try (var example = run(file, server, Role.HOST)) {
            example.exitCode();
            return example.output();
        }
    }

    private void installPackage() throws IOException {
        if (Files.exists(folder.resolve("node_modules"))) {
            return;
        }
        assumeTrue(
                Files.exists(PACKAGE.resolve("dist/index.js")) || "true".equals(System.getenv("CI")),
                "needs Node, and `npm ci && npm run build` in protocol/typescript");
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("node_modules")).resolve("teem-client"), PACKAGE);
    }
}
