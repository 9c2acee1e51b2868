package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.runtime.ContentSource;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The map of the bundled universe. */
class UniverseMapTest extends BrowserTestBase {
    private static final String CAMERA = "map.viewport.view.camera";

    @Test
    void itExplainsItselfSaysWhoseSearchItWasAndOpensAHomeworld(@TempDir Path folder) throws Exception {
        var options =
                ServerOptions.of(new ContentSource.Bundled("universe"), folder).with(ServerOptions.Ports.FREE);
        try (var server = TestServer.start(folder.resolve("unused"), WORLD, meadow -> options)) {
            var ann = server.player("ann");
            var home = ann.scope().welcome().getHomeworld();
            long bob = server.player("bob").scope().welcome().getPlayer();
            browser.open(link(server));
            browser.awaitText("#homes", "ann");
            assertThat(browser.text("#searches")).contains("For ann\n" + home.getSystem() + " won", "For bob");
            assertThat(browser.text(".sections.of-universe")).contains("A holding is", "the spawn ring, the green");
            assertThat(browser.text("#searches")).doesNotContain("rings tried");
            browser.find("#searches button").click();
            assertThat(browser.text("#searches li")).contains("For bob", "rings tried 1");
            browser.saveScreenshot("universe");

            done(server.host().batch().deletePlayer(bob).sendOrFail());
            browser.scroll("#scene", 100_000);
            browser.await("document.querySelector('#zoom-out').disabled");
            assertThat(browser.number(CAMERA + ".area.depth"))
                    .as("twice the universe's 240 units")
                    .isBetween(479.0, 481.0);
            browser.find("#home").click();
            assertThat(browser.number(CAMERA + ".x")).isEqualTo(120);
            browser.await("!document.querySelector('#searches').textContent.includes('bob')");

            String annsSystem =
                    "({x: %1$s.toScreenX(%2$d), y: %1$s.toScreenY(%3$d)})".formatted(CAMERA, home.getX(), home.getY());
            browser.clickOnMap(annsSystem);
            browser.awaitText("#nests", "garden-life");
            assertThat(browser.find("#space").getDomProperty("value")).isEqualTo(home.getSpace());
            browser.evaluate("history.back()");
            browser.awaitText("#homes", "ann");

            ann.close();
            browser.await("!document.querySelector('#homes button')");
            browser.tapOnMap(annsSystem);
            browser.awaitText("#notices", "A system with 1 holding");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }
}
