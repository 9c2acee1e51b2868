package dev.teem.server.map;

import static dev.teem.server.map.BrowserTestBase.WORLD;
import static dev.teem.server.map.BrowserTestBase.link;
import static dev.teem.server.map.BrowserTestBase.spawn;
import static dev.teem.server.map.BrowserTestBase.spriteOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The map in a second browser engine. */
class FirefoxMapTest {
    @Test
    void lookingInspectingTheConsoleAndPlayingWork(@TempDir Path folder) throws Exception {
        try (var browser = Browser.firefox();
                var server = TestServer.start(folder, WORLD)) {
            long boar = spawn(server, "boar", new Point(-12, 64, -12));
            browser.open(link(server));
            browser.awaitLive();
            browser.await("map.space.watch.terrainLayer.isComplete(map.space.camera)");

            browser.clickOnMap(spriteOf(boar));
            browser.awaitText("#facts", "swine");
            var grass = browser.colorAt("#backdrop", "({x: 50, y: 300})");
            assertThat(grass.green()).isGreaterThan(grass.red() + 20);
            browser.find("#play").click();
            browser.awaitText("#vitals", "20 / 20");
            browser.runInConsole("players");
            browser.awaitText("#console-log", "visitor");
            browser.saveScreenshot("firefox");

            browser.find("#space").sendKeys("cave", Keys.ENTER);
            browser.awaitSpace("cave");
        }
    }
}
