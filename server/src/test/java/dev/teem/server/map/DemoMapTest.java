package dev.teem.server.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.cli.TeemProcess;
import org.junit.jupiter.api.Test;

/** The first thing that a new user sees: the link that the real {@code teem demo} prints. */
class DemoMapTest extends BrowserTestBase {
    @Test
    void theDemosLinkShowsALivingWorld() throws Exception {
        try (var demo = TeemProcess.start(TeemProcess.ENVIRONMENT, "demo", "--bots", "2")) {
            browser.open(demo.await("http://\\S+#token=\\S+").group());
            browser.awaitLive();
            assertThat(browser.address()).doesNotContain("token", "player");
            browser.await(CREATURES + ".length > 10");

            browser.evaluate("void (window.before = new Map(" + CREATURES + ".map(f => [f.entity, f])))");
            browser.await(CREATURES + ".some(f => Math.abs(f.x - before.get(f.entity)?.x) > 4)");

            browser.clickOnMap("map.space.overlayLayer.labelAreas.find(h => h.subject.name === 'west-pasture')");
            browser.awaitText("#inspector-title", "west-pasture");
            assertThat(browser.text("#why")).containsPattern("\\d+ alive, \\d+ queued, \\d+ delayed; max_alive \\d+");
            browser.awaitText("#trace", "made a ");
            browser.await("map.space.watch.terrainLayer.isComplete(map.space.camera)");
            browser.saveScreenshot("valley");

            assertThat(browser.find("#play").isDisplayed()).isTrue();
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }
}
