package dev.teem.server.map;

import static dev.teem.server.cli.TeemProcess.ENVIRONMENT;
import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Point;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The map does not say "Live" over a picture that is not. */
class MapOutageTest extends BrowserTestBase {
    private static final String REQUESTS_FOR_A_SPACE =
            "performance.getEntriesByType('resource').filter(r => r.name.includes('space=')).length";

    @TempDir
    Path folder;

    @Test
    void aFrozenServerIsCalledStaleUntilItGoesOn() throws Exception {
        try (var server = TestServer.start(folder, WORLD)) {
            openMap(server);
            var thaw = new CompletableFuture<Boolean>();
            var frozenTick = server.server().worldHandle().query(world -> thaw.join());
            try {
                browser.awaitText("#link", "Stale");
                assertThat(browser.text("#outage")).containsPattern("sent nothing for \\d+ s");
                assertThat(browser.isDimmed()).isTrue();
                browser.saveScreenshot("stale");
            } finally {
                thaw.complete(true);
            }
            done(frozenTick);
            browser.awaitLive();
        }
    }

    /** When a space is renamed, a demo starts a fresh world with the same ports and the same secret. */
    @Test
    void aSpaceThatIsUnknownRenamedOrDeletedIsNotPolledAndOthersAreOffered() throws Exception {
        ServerOptions.Ports ports;
        try (var first =
                TestServer.start(folder.resolve("first"), WORLD, options -> options.withEnvironment(ENVIRONMENT))) {
            ports = portsOf(first);
            browser.open(link(first) + "&space=nope");
            browser.awaitText("#outage", "no space named nope");
            assertThat(browser.text("#link")).isEqualTo("No space");
            browser.awaitText("#outage .choices", "cave\nmeadow");
            browser.saveScreenshot("no-space");
            browser.find("#outage button").click();
            browser.awaitSpace("cave");
        }
        browser.awaitText("#link", "Reconnecting");

        try (var second = TestServer.start(
                folder.resolve("second"),
                WORLD.replace("cave", "cavern"),
                options -> options.with(ports).withEnvironment(ENVIRONMENT))) {
            browser.awaitText("#outage", "no space named cave");
            browser.awaitText("#outage .choices", "cavern");

            var host = second.host();
            done(host.batch()
                    .createSpace("raid", "dungeon")
                    .spawn("raid", "boar", new Point(1, 10, 1))
                    .sendOrFail());
            browser.find("#space").sendKeys("raid", Keys.ENTER);
            browser.awaitSpace("raid");
            browser.awaitText("#creature-count", "1 shown");
            done(host.batch().deleteSpace("raid").sendOrFail());
            browser.awaitText("#outage", "no space named raid");

            browser.evaluate("performance.clearResourceTimings()");
            browser.await("performance.getEntriesByType('resource').filter(r => /status/.test(r.name)).length > 1");
            assertThat(browser.number(REQUESTS_FOR_A_SPACE)).isZero();
        }
    }
}
