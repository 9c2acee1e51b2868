package dev.teem.server.cli;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.client.Point;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.ServerOptions.Ports;
import dev.teem.server.runtime.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Builds the manual's C# programs as they are printed, outside the checkout and against the packed library, and lets them
 * play on a real server.
 */
class CSharpClientTest {
    private static final String PAGE = "docs/csharp.md";
    private static final Path PACKAGES = Manual.ROOT.resolve("protocol/csharp/Build~/package/release");

    @TempDir
    static Path project;

    @BeforeAll
    static void buildTheHunter() throws IOException {
        boolean onPath = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(bin -> new File(bin, "dotnet").canExecute() || new File(bin, "dotnet.exe").canExecute());
        assumeTrue(
                (onPath && Files.exists(PACKAGES)) || "true".equals(System.getenv("CI")),
                "needs dotnet on the PATH, and what .ci/csharp builds");
        build(project, PAGE);
    }

    /** Builds a page's first C# program in the manual's console project. */
    private static void build(Path project, String page) throws IOException {
        Files.writeString(
                project.resolve("Hunter.csproj"),
                Manual.blocksOf(PAGE, "xml").get(0).text().replace("PATH-TO-TEEM", Manual.ROOT.toString()));
        Files.writeString(
                project.resolve("Hunter.cs"),
                Manual.blocksOf(page, "csharp").get(0).text());
        // The empty cache keeps out an earlier build of the same version. No source but the manual's own is asked.
        Files.writeString(
                project.resolve("nuget.config"),
                "<configuration><packageSources><clear/></packageSources></configuration>");
        var environment = Map.of(
                "NUGET_PACKAGES", project.resolve(".packages").toString(),
                "NuGetAudit", "false",
                "DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        var command = List.of("dotnet", "build", project.toString(), "-warnaserror", "--disable-build-servers");
        try (var build = TeemProcess.launch(command, environment)) {
            assertThat(build.exitCode()).as(build.output()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "ws"})
    void itWalksKillsABoarTakesItsMeatAndCarriesOnAfterARestart(String scheme, @TempDir Path folder) throws Exception {
        TestServer server = TestServer.start(folder, TestServer.MEADOW);
        var ports =
                new Ports("127.0.0.1", server.server().port(), server.server().wsPort(), "127.0.0.1", 0);
        String url = scheme + "://127.0.0.1:" + (scheme.equals("ws") ? ports.webSocket() : ports.tcp());
        try (var hunter = launch(project, url, server)) {
            try (server) {
                spawnBoar(server, new Point(-4.5, 64, -2.5));
                hunter.await("Meat: 1");
            }
            hunter.await("Unavailable.*reconnecting");
            try (var restarted = TestServer.start(folder, TestServer.MEADOW, options -> options.with(ports))) {
                spawnBoar(restarted, new Point(-4.5, 64, -7.5));
                hunter.await("Meat: 2");

                // Joining as the same player shows what the server holds, and ends the hunter's session for good.
                var ada = restarted.player("ada").scope();
                assertThat(ada.inventory()).isEqualTo(Map.of("meat", 2));
                assertThat(Point.of(ada.warp().getFeet()).z()).isLessThan(-3);
                hunter.await("Replaced");
                assertThat(hunter.exitCode()).as(hunter.output()).isZero();
            }
        }
    }

    @Test
    void theBuyerAsksAgainUntilTheShopOpensAndPaysOnce(@TempDir Path buyerProject, @TempDir Path folder)
            throws Exception {
        build(buyerProject, "docs/shop.md");
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            String address = "127.0.0.1:" + server.server().port();
            String shopCode = Manual.blocksOf("docs/shop.md", "java").get(0).text();
            Path source = Files.writeString(folder.resolve("Shop.java"), shopCode.replace("localhost:7777", address));

            try (var buyer = launch(buyerProject, "tcp://" + address, server)) {
                until(
                        "Ada has joined",
                        () -> server.console(Role.OBSERVER, "players").body().contains("ada"));
                try (var shop = TeemProcess.java(List.of(source.toString(), server.token("shop", Role.HOST)))) {
                    shop.await("open");

                    assertThat(buyer.exitCode()).as(buyer.output()).isZero();
                    assertThat(buyer.output()).contains("sold: ", "[gold, 5]", "[sword, 1]");
                }
            }
        }
    }

    /** Starts a project's built program as the player Ada. */
    private static TeemProcess launch(Path project, String url, TestServer server) throws IOException {
        String program = project.resolve("bin/Debug/net8.0/Hunter.dll").toString();
        return TeemProcess.launch(List.of("dotnet", program, url, server.token("ada", Role.PLAYER)), Map.of());
    }

    private static void spawnBoar(TestServer server, Point at) {
        done(server.host().batch().spawn("meadow", "boar", at).sendOrFail());
    }
}
