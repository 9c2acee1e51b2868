package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the side bar and the inspector say of a space. */
class MapInspectionTest extends BrowserTestBase {
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = TestServer.start(folder, WORLD);
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    @Test
    void aCreaturesCardLeadsToItsTargetAndAZonesCardToItsPlayers() throws Exception {
        try (var ann = server.player("ann")) {
            long ox = spawn(server, "ox", new Point(-12, 64, 30));
            done(server.host().batch().applyEffect(ox, "muddy").sendOrFail());
            long wolf = spawn(server, "wolf", new Point(-22, 64, 30));
            openMap(server);

            browser.clickOnMap(spriteOf(wolf));
            browser.awaitText("#facts", "Faction\nwolves\nGoal\nattack: attacking ox " + ox + "\nTarget\nox");
            assertThat(browser.text("#why")).startsWith("hunter: runs the goal attack;");
            browser.awaitText("#facts", "Activity\nattack");
            browser.saveScreenshot("creature");
            browser.find("#facts button").click();
            browser.awaitText("#facts", "Effect muddy");
            assertThat(browser.text("#facts")).contains("swine").doesNotContain("Target", "Activity");

            assertThat(browser.text("#zones")).isEqualTo("town\nno PvP, building allowed");
            browser.clickOnMap("map.space.overlayLayer.labelAreas.find(area => area.subject.kind === 'zone')");
            browser.awaitText("#facts", "PvP\nforbidden");
            assertThat(browser.text("#facts")).contains("Player\nann");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void theSideBarFollowsSpawnersFlagsAndTheTime() throws Exception {
        openMap(server);
        browser.awaitText("#flags", "blood-moon\noff");
        assertThat(browser.text("#clock")).startsWith("12:");

        assertThat(server.console(Role.ADMIN, "spawner west-patch disable").statusCode())
                .isEqualTo(200);
        done(server.host()
                .batch()
                .setFlag("meadow", "blood-moon", true)
                .setTime(23.5)
                .sendOrFail());

        browser.awaitText("#nests", "east-patch\n0 / 2\nasleep\nwest-patch\n0 / 2\ndisabled");
        browser.awaitText("#flags", "blood-moon\nset for this space\non");
        browser.awaitText("#clock.night", "23:3");
        browser.saveScreenshot("night");
        done(server.host()
                .batch()
                .setFlag("meadow", "blood-moon", false)
                .setTime(12)
                .sendOrFail());
    }
}
