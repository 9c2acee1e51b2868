package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.client.Point;
import dev.teem.content.mesh.LevelBuilder;
import dev.teem.content.mesh.LevelBuilder.Side;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page in a real browser, on a mesh level that lies below y 0. */
class MeshMapTest extends BrowserTestBase {
    private static final String WORLD = """
            world: {day_length: 0, players: {speed: 12}}
            blocks: {stone: {color: "#a0a0a0"}}
            spaces:
              yard: {start: [0, -20, 0], terrain: {mesh: {file: yard.obj, at: [0, -20, 0], block: stone}}}
            archetypes:
              rat: {rest: 1, roam: 2}
              statue: {behavior: still}
            """;

    /** The names of the creatures that are painted. One that is painted faintly is in parentheses. */
    private static final String SHOWN =
            CREATURES + ".map(s => s.covered ? `(${s.entity.archetype})` : s.entity.archetype).sort().join(' ')";

    private static final String VISITOR =
            "map.space.entityLayer.players.find(p => p.entity.name === 'visitor')?.entity.pointAt(1e9)";

    @TempDir
    Path folder;

    /** Going east from the start, there is a bridge, a ledge, and stairs to a roofed deck that ends at a wall. */
    private final LevelBuilder yard = new LevelBuilder()
            .floor(-6, -12, 40, 12, 0)
            .bridge(6, 0, -2, 10, 1.5, 2, 4)
            .box(15, 0, -2, 16, 0.8, 2)
            .stairs(18, 0, -2, 24, 4, 2, Side.EAST, 12)
            .floor(24, -10, 36, 10, 4)
            .box(28, 4, -2, 28.1, 7, 2)
            .ramp(24, 8, -10, 36, 10, 10, Side.EAST);

    @Test
    void aViewerChoosesEitherFloorShowsTheNavMeshAndSeesANewExport() throws Exception {
        try (var server = open()) {
            server.player("ann");
            done(server.host()
                    .batch()
                    .spawn("yard", "rat", new Point(30, -20, 5))
                    .spawn("yard", "statue", new Point(30, -16, -5))
                    .sendOrFail());
            awaitShown("(rat) (statue)");

            browser.awaitText("#floors", "y -20\ny -16\nAll");
            browser.find("#floors button:nth-child(2)").click();
            awaitShown("(rat) statue");
            browser.find("#floors button:nth-child(1)").click();
            awaitShown("rat");
            browser.awaitText("#cut-height", "cut at y -18");

            assertThat(isBlueAt(30, 5)).isFalse();
            browser.find("#navmesh button:nth-child(2)").click();
            browser.awaitText("#navmesh", "1 × 1");
            TestServer.until("the navmesh is painted", () -> isBlueAt(30, 5));
            browser.saveScreenshot("mesh");

            yard.floor(-6, -12, 14, -4, 12);
            writeLevel();
            assertThat(server.console(Role.ADMIN, "reload").statusCode()).isEqualTo(200);
            browser.awaitText("#floors", "y -8");
            assertThat(browser.text("#cut-height")).isEqualTo("cut at y -18");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void aVisitorWalksOverRampsAndStairsStopsAtAWallAndFallsWithoutACorrection() throws Exception {
        try (var server = open()) {
            browser.find("#play").click();
            browser.await(VISITOR);
            browser.actions().keyDown("d").perform();
            browser.await(VISITOR + "?.x > 27");
            browser.actions().pause(Duration.ofMillis(300)).keyUp("d").perform();

            var visitor = server.ask(
                    world -> world.players().playerCache().online().iterator().next());
            assertThat(server.ask(world -> visitor.feet().cell()).toString()).isEqualTo("[27, -16, 0]");
            browser.awaitText("#cut-height", "cut at y -14");

            browser.actions().keyDown("s").perform();
            browser.await(VISITOR + "?.y === -20");
            browser.actions().pause(Duration.ofMillis(300)).keyUp("s").perform();

            assertThat(server.<Integer>ask(world -> visitor.feet().cellY()))
                    .as("the visitor's y at the edge of the level")
                    .isEqualTo(-20);
            assertThat(server.<String>ask(world -> visitor.warp().cause().name()))
                    .isEqualTo("JOINED");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void onAPhoneTheWholeLevelShowsAndNoNavMeshIsPaintedInsideASolid() throws Exception {
        yard.floor(40, -12, 100, 12, 0).box(60, 0, -10, 80, 6, 10);
        browser.emulatePhone();
        try (var server = open()) {
            server.player("ann");
            done(server.host()
                    .batch()
                    .spawn("yard", "rat", new Point(62, -20, 11))
                    .sendOrFail());
            browser.await("map.space.camera.area.x < -6 && map.space.camera.area.width > 106");
            assertThat(browser.find("#level").getRect().y)
                    .as("the top of the controls, which leave the map uncovered")
                    .isGreaterThan(browser.find("#scene").getRect().height);

            browser.find("#floors button:nth-child(1)").click();
            browser.find("#navmesh button:nth-child(2)").click();
            // The mesh of a solid is hollow, so the navmesh has polygons on the floor inside it.
            browser.await("map.space.watch.navMeshLayer.view?.polygons.some(corners => corners.every("
                    + "(n, i) => [n > 60 && n < 80, n < -19, Math.abs(n) < 10][i % 3]))");
            awaitShown("rat");
            TestServer.until("the navmesh is painted", () -> isBlueAt(55, 5));
            assertThat(isBlueAt(62, 5)).isFalse();
            browser.saveScreenshot("mesh-phone");
        }
    }

    private TestServer open() throws IOException {
        writeLevel();
        var server = TestServer.start(folder, WORLD);
        openMap(server);
        browser.awaitText("#floors", "All");
        return server;
    }

    private void writeLevel() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("content")).resolve("yard.obj"), yard.toObj());
    }

    private static void awaitShown(String names) {
        browser.await("map.space.watch.terrainLayer.isComplete(map.space.camera)");
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(browser.evaluate(SHOWN)).isEqualTo(names));
    }

    /** Returns whether the navmesh tints the gray level at a place. */
    private static boolean isBlueAt(int x, int z) {
        var color = browser.colorAt(
                "#backdrop",
                "({x: map.space.camera.toScreenX(%d), y: map.space.camera.toScreenY(%d)})".formatted(x, z));
        return color.blue() > color.red() + 30;
    }
}
