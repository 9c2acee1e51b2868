package dev.teem.server.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.teem.client.Point;
import dev.teem.server.runtime.TestServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Finding one's way around the page, with a keyboard and a pointer at 1,280 pixels and with fingers on a phone. */
class MapNavigationTest extends BrowserTestBase {
    private static final String CAMERA = "(({x, z, scale}) => [x, z, scale].join(' '))(map.space.camera)";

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
    void theKeyboardPicksASpaceWhichBackAndAReloadRemember() {
        openMap(server);
        browser.find("#space").sendKeys("nowhere", Keys.ENTER);
        browser.awaitText("#notices", "no space named nowhere");

        browser.find("#space").click();
        browser.awaitText("#spaces", "cave\nmeadow");
        browser.actions().sendKeys(Keys.UP).perform();
        assertThat(browser.text("#spaces .chosen")).isEqualTo("meadow");
        browser.actions().sendKeys(Keys.DOWN, Keys.ENTER).perform();
        browser.awaitSpace("cave");

        browser.reload();
        browser.awaitSpace("cave");
        browser.evaluate("history.back()");
        browser.awaitSpace("meadow");
        browser.evaluate("history.forward()");
        browser.awaitSpace("cave");
    }

    @Test
    void theZoomIsBoundedHomeLeadsBackAndAllTextFitsTheWindow() throws Exception {
        openMap(server);
        var scene = browser.find("#scene");
        browser.actions().dragAndDropBy(scene, 300, 200).perform();
        assertThat(browser.evaluate(CAMERA)).isEqualTo("-75 -50 4");
        browser.scroll("#scene", 100_000);
        browser.await("map.space.camera.scale === 0.25 && document.querySelector('#zoom-out').disabled");
        browser.awaitText("#zoomed-out", "Creatures are shown only in the bright part");
        browser.find("#home").click();
        browser.await("document.querySelector('#zoomed-out').hidden");
        assertThat(browser.evaluate(CAMERA)).isEqualTo("0 0 4");

        assertThat(browser.text(".key")).contains("view cone", "spawner", "zone", "other reason");
        assertThat(outside(".key.of-space li", "main > footer")).isEmpty();
        browser.runInConsole("help");
        browser.awaitText("#console-log", "status");
        assertThat(browser.isTrue("(log => log.scrollWidth === log.clientWidth && log.scrollHeight > log.clientHeight)"
                        + "(document.querySelector('#console-log'))"))
                .as("a long answer wraps, and scrolls only up and down")
                .isTrue();
        assertThat(outside(".asked", "#console-log"))
                .as("the answer opens at its start")
                .isEmpty();
        browser.saveScreenshot("console");

        browser.evaluate("void (document.querySelector('#caps .figure').textContent = '123456 / 654321',"
                + " window.lefts = [...document.querySelectorAll('#caps .bar')].map(bar => bar.offsetLeft))");
        assertThat(browser.number("new Set(lefts).size"))
                .as("the places where the caps' bars begin, beside a wide figure")
                .isEqualTo(1);
    }

    @Test
    void onAPhoneThePageFitsAPinchZoomsAndATapInspects() throws Exception {
        long boar = spawn(server, "boar", new Point(-8, 64, -8));
        browser.emulatePhone();
        openMap(server);
        browser.find("#key-toggle").click();
        assertThat(browser.text(".key")).contains("view cone");
        assertThat(outside("main, aside, main > footer button, .key.of-space li", "body"))
                .isEmpty();
        assertThat(browser.number("document.documentElement.scrollWidth")).isEqualTo(390);
        browser.saveScreenshot("phone-key");
        browser.find("#key-toggle").click();

        browser.pinch("#scene", 40, 80);
        assertThat(browser.number("map.space.camera.scale")).isCloseTo(8, within(0.1));
        assertThat(browser.number("Math.hypot(map.space.camera.x, map.space.camera.z)"))
                .isLessThan(0.5);
        assertThat(browser.find("#inspector").isDisplayed()).isFalse();

        browser.await(spriteOf(boar) + "?.x < 140");
        browser.tapOnMap("(({x, y}) => ({x: x + 12, y}))(" + spriteOf(boar) + ")");
        browser.awaitText("#inspector-title", "boar");
        assertThat(outside("#inspector", "aside"))
                .as("the inspector leaves the map uncovered")
                .isEmpty();
        browser.saveScreenshot("phone");
    }

    /** Returns the text of the elements that reach out of a container. */
    private static List<?> outside(String elements, String container) {
        return (List<?>) browser.evaluate("""
                [...document.querySelectorAll('%s')].filter(element => {
                  const [a, b] = [element, document.querySelector('%s')].map(each => each.getBoundingClientRect());
                  return Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
                }).map(element => element.textContent)""".formatted(elements, container));
    }
}
