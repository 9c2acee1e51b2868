package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Point;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the map makes of a designer's files, and of the text that users supply. */
class MapContentTest extends BrowserTestBase {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String COLORS = "['boar', 'wolf'].map(name => map.space.entityLayer.colors.get(name))";

    @TempDir
    Path folder;

    @Test
    void aFaultStaysOnThePageUntilAGoodReloadWhichIsAnnouncedAndKeepsTheColors() throws Exception {
        try (var server = TestServer.start(folder, WORLD, options -> options.with(ServerOptions.Watch.KEEP_RUNNING))) {
            openMap(server);
            Object colors = browser.evaluate(COLORS);

            server.write(WORLD.replace("name: Meadow", "nmae: Meadow\n  '" + MARKUP + "': 1"));
            browser.awaitText("#content-fault", "world.yaml:2:");
            assertThat(browser.text("#content-fault")).contains("nmae", MARKUP);
            browser.saveScreenshot("content-fault");

            server.write(WORLD.replace("Meadow", "Heath").replace("archetypes:", "archetypes:\n  adder: {}"));
            browser.awaitText("#notices", "The content was reloaded.");
            assertThat(browser.find("#content-fault").isDisplayed()).isFalse();
            browser.awaitText("#world", "Heath");
            assertThat(browser.evaluate("document.title")).isEqualTo("Heath · Teem");
            browser.awaitText("#legend", "adder");
            assertThat(browser.evaluate(COLORS)).isEqualTo(colors);
            assertThat(browser.number("new Set(map.space.entityLayer.colors.values()).size"))
                    .isEqualTo(4);

            browser.reload();
            browser.awaitLive();
            assertThat(browser.evaluate(COLORS)).isEqualTo(colors);
            assertThat(browser.text("#notices")).isEmpty();
        }
    }

    @Test
    void namesAttributesAndContentStayText() throws Exception {
        try (var server = TestServer.start(folder, WORLD.replace("Meadow", "'" + MARKUP + "'"))) {
            server.player(MARKUP);
            long boar = spawn(server, "boar", new Point(20, 64, 30));
            done(server.host()
                    .batch()
                    .setAttribute(boar, "<b>", ByteString.copyFromUtf8(MARKUP))
                    .sendOrFail());
            done(server.host().batch().ban("mallory", 0, "reason" + MARKUP).sendOrFail());
            openMap(server);
            assertThat(browser.text("#world")).isEqualTo(MARKUP);

            browser.clickOnMap("map.space.entityLayer.players[0]");
            browser.awaitText("#inspector-title", MARKUP);
            browser.clickOnMap(spriteOf(boar));
            browser.awaitText("#facts", MARKUP);
            browser.runInConsole("players");
            browser.awaitText("#console-log", MARKUP);
            browser.runInConsole("bans");
            browser.awaitText("#console-log", "reason" + MARKUP);

            assertThat(browser.isTrue("document.querySelector('img[src=x], #facts b')"))
                    .isFalse();
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }
}
