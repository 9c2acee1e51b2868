package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.ByteString;
import dev.teem.client.Point;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.runtime.ContentSource;
import dev.teem.server.runtime.Server;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in a real browser. {@code map} is the page's own object, which says where things are drawn. */
class LiveMapTest extends BrowserTestBase {
    private static final String HERDS = "[...map.space.entityLayer.creaturesByArchetype.values()].flat()";
    /** The visitor's player as the server tells of it to the map, and not as the page steers it. */
    private static final String VISITOR =
            "map.space.entityLayer.players.find(p => p.entity.name === 'visitor')?.entity";

    @TempDir
    Path folder;

    @Test
    void theDemosLinkShowsALivingWorldInWhichAVisitorCanWalk() throws Exception {
        try (var demo = TeemProcess.start(TeemProcess.ENVIRONMENT, "demo")) {
            browser.open(demo.await("http://\\S+#token=\\S+").group());
            browser.awaitText("#link", "Live");
            assertThat(browser.address()).doesNotContain("token");
            browser.await("map.space.watch?.terrainLayer.isComplete(map.space.camera) && " + HERDS + ".length > 10");

            browser.evaluate("void (window.before = new Map(" + HERDS + ".map(f => [f.entity, f])))");
            browser.await(HERDS + ".filter(f => Math.abs(f.x - before.get(f.entity)?.x) > 8).length >= 3");

            browser.clickOnMap("map.space.overlayLayer.labelAreas.find(h => h.subject.name === 'west-pasture')");
            browser.awaitText("#inspector-title", "west-pasture");
            assertThat(browser.text("#why")).containsPattern("\\d+ alive, \\d+ queued, \\d+ delayed; max_alive \\d+");
            browser.awaitText("#trace", "made a ");
            browser.saveScreenshot("valley");
            browser.evaluate("void (window.lefts = () => new Set([...document.querySelectorAll('#caps .bar')]"
                    + ".map(bar => bar.getBoundingClientRect().left)))");
            assertThat(browser.number(
                            "(document.querySelector('#caps .figure').textContent = '123456 / 654321', lefts().size)"))
                    .as("the places where the caps' bars begin, beside a wide figure")
                    .isEqualTo(1);

            browser.find("#play").click();
            browser.await(VISITOR);
            // East along the street, and then down the steps at the village's edge.
            browser.actions().keyDown("d").perform();
            browser.await(VISITOR + ".pointAt(1e9).x > 38");
            browser.actions().keyUp("d").perform();
            browser.actions().moveToElement(browser.find("#scene"), -300, 0).perform();
            browser.await("Math.abs(" + VISITOR + ".yawAt(1e9) + 90) < 20");
            browser.saveScreenshot("visitor");

            assertThat(browser.takeConsoleWarnings()).isEmpty();
            assertThat(demo.terminate()).isZero();
        }
    }

    @Test
    void aVisitorClimbsALedgeStopsAtAWallAndKillsABoar() throws Exception {
        String steps = TestServer.MEADOW.replace("terrain: {flat: {height: 64, ground: grass}}", """
                terrain: {flat: {height: 64, ground: grass}, fills: [{block: stone, from: [3, 64, -9], to: [9, 64, 9]}, \
                {block: stone, from: [8, 65, -9], to: [8, 66, 9]}]}""");
        try (var server = TestServer.start(folder, steps)) {
            long boar = spawnBoar(server, new Point(6.5, 65, 2.5));
            browser.open(link(server) + "&player=" + server.token("visitor", Role.PLAYER));
            browser.awaitText("#link", "Live");
            browser.find("#play").click();
            browser.await(VISITOR);

            browser.actions().keyDown("d").perform();
            browser.await(VISITOR + ".pointAt(1e9).x > 7");
            browser.actions()
                    .pause(Duration.ofMillis(400))
                    .keyUp("d")
                    .sendKeys(" ")
                    .perform();

            browser.await("map.space.entityLayer.corpses.some(f => f.entity.id === " + boar + ")");
            var onlinePlayer = server.ask(
                    world -> world.players().playerCache().online().iterator().next());
            assertThat(server.ask(world -> onlinePlayer.feet().cell()).toString())
                    .isEqualTo("[7, 65, 0]");
            assertThat(server.<String>ask(world -> onlinePlayer.warp().cause().name()))
                    .isEqualTo("JOINED");
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void withoutAGoodTokenItAsksForOneAndShowsNothing() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            browser.open(server.adminUri("/").toString());
            browser.awaitText("#gate", "Paste the token");
            assertThat(browser.isTrue(
                            "performance.getEntriesByType('resource').some(r => r.initiatorType === 'fetch')"))
                    .isFalse();
            browser.saveScreenshot("gate");

            browser.find("#token").sendKeys(server.token("ann", Role.PLAYER), Keys.ENTER);
            browser.awaitText("#gate-reason", "observer, host or admin");
            assertThat(browser.find("#app").isDisplayed()).isFalse();

            browser.find("#token").sendKeys(server.token("ann", Role.OBSERVER), Keys.ENTER);
            browser.awaitText("#legend", "boar");
            assertThat(browser.find("#play").isDisplayed()).isFalse();
        }
    }

    @Test
    void theClockFollowsATimeThatAHostSets() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW.replace("day_length: 0", "day_length: 24h"))) {
            browser.open(link(server));
            browser.awaitText("#clock", "12:0");

            done(server.host().batch().setTime(23.5).sendOrFail());

            browser.awaitText("#clock.night", "23:3");
            browser.saveScreenshot("night");
        }
    }

    @Test
    void namesAttributesAndContentStayText() throws Exception {
        String markup = "<img src=x onerror=alert(1)>";
        String named = TestServer.MEADOW.replace("seed: 7", "seed: 7\n  name: '" + markup + "'");
        try (var server = TestServer.start(folder, named)) {
            server.player(markup);
            long boar = spawnBoar(server, new Point(20, 64, 20));
            done(server.host()
                    .batch()
                    .setAttribute(boar, "<b>", ByteString.copyFromUtf8(markup))
                    .sendOrFail());
            browser.open(link(server));
            browser.awaitText("#world", markup);
            browser.awaitText("#link", "Live");

            browser.await("map.space.watch?.overlay");
            browser.clickOnMap("map.space.entityLayer.players[0]");
            browser.awaitText("#inspector-title", markup);
            browser.clickOnMap(HERDS + "[0]");
            browser.awaitText("#facts", markup);
            browser.find("#console-toggle").click();
            browser.find("#command").sendKeys("players", Keys.ENTER);
            browser.awaitText("#console-log", markup);
            done(server.host().batch().ban("mallory", 0, "reason" + markup).sendOrFail());
            browser.find("#command").sendKeys("bans", Keys.ENTER);
            browser.awaitText("#console-log", "reason" + markup);

            assertThat(browser.isTrue("document.querySelector('img[src=x], #facts b')"))
                    .isFalse();
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    @Test
    void itTakesATypedSpaceAndComesBackAfterARestart() throws Exception {
        var options = TestServer.options(folder, TestServer.MEADOW);
        try (var first = Server.start(options)) {
            browser.open("http://127.0.0.1:" + first.adminPort() + "/#token="
                    + first.secrets().sign("ann", Role.OBSERVER, Duration.ofHours(1)));
            browser.awaitText("#legend", "boar");
            browser.find("#space").sendKeys("nowhere", Keys.ENTER);
            browser.awaitText("#notice", "no space named nowhere");
            browser.find("#space").sendKeys("cave", Keys.ENTER);
            browser.await("map.space.watch.space === 'cave'");
            options = options.with(
                    new ServerOptions.Ports("127.0.0.1", 0, first.wsPort(), "127.0.0.1", first.adminPort()));
        }
        browser.awaitText("#link", "Reconnecting");

        var samePorts = options.ports();
        try (var second = TestServer.start(folder, TestServer.MEADOW, fresh -> fresh.with(samePorts))) {
            done(second.host()
                    .batch()
                    .spawn("cave", "hound", new Point(1, 10, 1))
                    .sendOrFail());
            browser.awaitText("#link", "Live");
            browser.awaitText("#creature-count", "1 shown");
        }
    }

    @Test
    void theUniverseShowsAHomeworldThatOpensWithAClick() throws Exception {
        var options =
                ServerOptions.of(new ContentSource.Bundled("universe"), folder).with(ServerOptions.Ports.FREE);
        try (var server = TestServer.start(folder.resolve("unused"), TestServer.MEADOW, meadow -> options)) {
            var home = server.player("ann").scope().welcome().getHomeworld();
            browser.open(link(server));
            browser.awaitText("#homes", "ann");
            browser.awaitText("#searches", home.getSystem());
            assertThat(browser.number("map.viewport.view.camera.x")).isCloseTo(120, within(1.0));
            browser.saveScreenshot("universe");

            browser.clickOnMap("({x: map.viewport.view.camera.toScreenX(" + home.getX() + "), "
                    + "y: map.viewport.view.camera.toScreenY(" + home.getY() + ")})");
            browser.awaitText("#nests", "garden-life");
            assertThat(browser.find("#space").getDomProperty("value")).isEqualTo(home.getSpace());
            assertThat(browser.takeConsoleWarnings()).isEmpty();
        }
    }

    private static long spawnBoar(TestServer server, Point at) {
        return done(server.host().batch().spawn("meadow", "boar", at).sendOrFail())
                .get(0)
                .getId();
    }

    private static String link(TestServer server) {
        return server.adminUri("/#token=" + server.token("operator", Role.ADMIN))
                .toString();
    }
}
