package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Playing from the map. */
class MapPlayerTest extends BrowserTestBase {
    /** The visitor's player as the server tells of it to the map, and not as the page steers it. */
    private static final String VISITOR =
            "map.space.entityLayer.players.find(p => p.entity.name === 'visitor')?.entity";

    @Test
    void aVisitorCrossesALedgeKillsABoarTakesItsMeatDiesAndTravels(@TempDir Path folder) throws Exception {
        try (var server = TestServer.start(folder, WORLD)) {
            long boar = spawn(server, "boar", new Point(8.5, 64, 2.5));
            server.player("ann");
            openMap(server);
            browser.find("#play").click();
            browser.await(VISITOR);
            browser.awaitText("#inventory", "empty");

            browser.actions().keyDown("d").perform();
            browser.await(VISITOR + ".pointAt(1e9).x > 9");
            browser.actions()
                    .pause(Duration.ofMillis(300))
                    .keyUp("d")
                    .sendKeys(" ")
                    .perform();
            browser.await("map.space.entityLayer.corpses.some(f => f.entity.id === " + boar + ")");
            long id = (long) browser.number(VISITOR + ".id");
            var visitor =
                    server.ask(world -> world.players().playerCache().find(id).onlinePlayer());
            assertThat(server.ask(world -> visitor.feet().cell()).toString()).isEqualTo("[9, 64, 0]");
            assertThat(server.<String>ask(world -> visitor.warp().cause().name()))
                    .isEqualTo("JOINED");
            browser.actions().moveToElement(browser.find("#scene"), -300, 0).perform();
            browser.await("Math.abs(" + VISITOR + ".yawAt(1e9) + 90) < 20");

            browser.await("map.space.entityLayer.drops.length > 0");
            browser.actions().sendKeys("f").perform();
            browser.awaitText("#notices", "You received 1 meat.");
            assertThat(browser.text("#inventory")).isEqualTo("1 meat");
            assertThat(browser.text("#vitals")).isEqualTo("Health\n20 / 20");
            assertThat(colorOf("visitor")).as("the player's own marker").isEqualTo(new Browser.Color(255, 166, 0));
            assertThat(colorOf("ann")).as("another player's marker").isEqualTo(new Browser.Color(31, 143, 224));
            browser.saveScreenshot("player");

            long killer = spawn(server, "boar", new Point(6.5, 64, -5));
            done(server.host().batch().damage(id, 1000, killer).sendOrFail());
            browser.awaitText("#notices", "You were killed by the boar.");
            browser.awaitText("#notices", "You have revived.");

            browser.find("#space").sendKeys("cave", Keys.ENTER);
            browser.await("location.hash === '#space=cave' && " + VISITOR);
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    private static Browser.Color colorOf(String player) {
        return browser.colorAt("#scene", "map.space.entityLayer.players.find(p => p.entity.name === '" + player + "')");
    }
}
