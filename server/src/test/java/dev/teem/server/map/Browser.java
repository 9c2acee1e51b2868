package dev.teem.server.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.server.cli.TeemProcess;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.interactions.WheelInput.ScrollOrigin;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser. It and its driver are taken from the PATH, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {
    /** Selenium warns that it has no DevTools bindings, which are not used. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    /** Without a GPU, painting 60 frames a second would take most of a core from the server and the other tests. */
    private static final String SLOW_DISPLAY = """
            const onNextFrame = requestAnimationFrame;
            window.requestAnimationFrame = paint => setTimeout(() => onNextFrame(paint), 80);""";

    record Color(int red, int green, int blue) {}

    private final RemoteWebDriver driver;
    private final Runnable afterQuit;

    private Browser(RemoteWebDriver driver, Runnable afterQuit) {
        this.driver = driver;
        this.afterQuit = afterQuit;
    }

    static Browser chromium() {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        var options = new ChromeOptions()
                .setBinary(requireProgram("chromium", "chromium-browser", "google-chrome"))
                .addArguments("--headless", "--window-size=1280,900", "--disable-gpu", "--disable-dev-shm-usage")
                .addArguments("--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        options.setAcceptInsecureCerts(true); // The tests sign their own.
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        var service = new ChromeDriverService.Builder().usingDriverExecutable(requireProgram("chromedriver"));
        var browser = new Browser(new ChromeDriver(service.build(), options), () -> {});
        browser.devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", SLOW_DISPLAY));
        return browser;
    }

    /** Starts Firefox, in which {@link #emulatePhone}, {@link #leave} and {@link #takeConsoleWarnings} do not work. */
    static Browser firefox() throws IOException {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        var options = Map.of(
                "binary", requireProgram("firefox-esr", "firefox").toString(),
                "args", List.of("--headless", "--width=1280", "--height=900"));
        var command = List.of(requireProgram("geckodriver").toString(), "--port=0", "--websocket-port=0");
        var geckodriver = TeemProcess.launch(command, Map.of());
        try {
            var url = URI.create(
                    "http://" + geckodriver.await("Listening on (\\S+)\n").group(1));
            var capabilities = new ImmutableCapabilities("browserName", "firefox", "moz:firefoxOptions", options);
            return new Browser(new RemoteWebDriver(url.toURL(), capabilities), geckodriver::close);
        } catch (RuntimeException | AssertionError e) {
            geckodriver.close();
            throw e;
        }
    }

    /** Finds a program on the PATH by any of its names. Without it, the test is skipped, or fails if CI is true. */
    static File requireProgram(String... names) {
        var folders = List.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1));
        var found = Stream.of(names)
                .flatMap(name -> folders.stream().map(folder -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
        String need = "needs " + names[0] + " on the PATH";
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), need);
        assertThat(found).as(need).isPresent();
        return found.orElseThrow();
    }

    void open(String link) {
        driver.get(link);
    }

    void reload() {
        driver.navigate().refresh();
    }

    /** Leaves the page, and puts the tab back as it was when the browser started. */
    void leave() {
        if (driver.getCurrentUrl().startsWith("http")) {
            driver.executeScript("sessionStorage.clear(); localStorage.clear()");
        }
        driver.get("about:blank");
        devTools("Emulation.clearDeviceMetricsOverride", Map.of());
        devTools("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
        takeConsoleWarnings();
    }

    /** Gives the tab a touch screen of 390 by 760 pixels, until {@link #leave}. */
    void emulatePhone() {
        devTools(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 760, "deviceScaleFactor", 1, "mobile", true));
        devTools("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    }

    private void devTools(String command, Map<String, Object> parameters) {
        ((ChromeDriver) driver).executeCdpCommand(command, parameters);
    }

    String address() {
        return driver.getCurrentUrl();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Returns the element's visible text, which is empty if the element is hidden. */
    String text(String selector) {
        return find(selector).getText();
    }

    void awaitText(String selector, String part) {
        String element = "document.querySelector('" + selector + "')";
        polling(selector)
                .untilAsserted(() -> assertThat(
                                (String) evaluate(element + "?.checkVisibility() ? " + element + ".innerText : ''"))
                        .as(selector)
                        .containsIgnoringWhitespaces(part));
    }

    /** Waits until the map is live and has painted a space. */
    void awaitLive() {
        await("window.map?.space.overlayLayer && map.space.watch?.overlay && document.querySelector('#link.live')");
        assertThat(isDimmed()).isFalse();
    }

    /** Waits until the map shows a space, and the address names it. */
    void awaitSpace(String space) {
        await("window.map?.space.watch?.space === '%1$s' && location.hash === '#space=%1$s'".formatted(space));
        awaitLive();
    }

    boolean isDimmed() {
        return number("Number(getComputedStyle(document.querySelector('#backdrop')).opacity)") < 1;
    }

    /** Replaces a field's text all at once, and presses Enter. */
    void paste(String selector, String text) {
        driver.executeScript("arguments[0].value = arguments[1]", find(selector), text);
        find(selector).sendKeys(Keys.ENTER);
    }

    /** Opens the map's console if it is closed, and runs a command. */
    void runInConsole(String command) {
        if (!find("#command").isDisplayed()) {
            find("#console-toggle").click();
        }
        paste("#command", command);
    }

    /** Returns the color of a canvas at the x and y that an expression gives. It reads a copy of the canvas. */
    Color colorAt(String canvas, String spot) {
        var channels = (List<?>) evaluate("""
                (({x, y}) => {
                  const ctx = new OffscreenCanvas(1, 1).getContext('2d');
                  ctx.drawImage(document.querySelector('%s'), -Math.floor(x), -Math.floor(y));
                  return [...ctx.getImageData(0, 0, 1, 1).data];
                })(%s)""".formatted(canvas, spot));
        return new Color(intOf(channels.get(0)), intOf(channels.get(1)), intOf(channels.get(2)));
    }

    private static int intOf(Object number) {
        return ((Number) number).intValue();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    double number(String expression) {
        return ((Number) evaluate(expression)).doubleValue();
    }

    boolean isTrue(String expression) {
        return (Boolean) evaluate("Boolean(" + expression + ")");
    }

    void await(String expression) {
        polling(expression).until(() -> isTrue(expression));
    }

    private static ConditionFactory polling(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(30));
    }

    /** Waits for the expression to give an x and a y on the map's canvas, and clicks just inside that corner. */
    void clickOnMap(String spot) {
        var at = locateOnMap(spot);
        actions().moveToLocation(at.x, at.y).click().perform();
    }

    /** Does the same as {@link #clickOnMap}, with a finger. */
    void tapOnMap(String spot) {
        var at = locateOnMap(spot);
        driver.perform(List.of(swipe("first", at, at)));
    }

    private Point locateOnMap(String spot) {
        await(spot);
        var at = (List<?>) evaluate("(({x, y}) => [x + 3, y + 3])(" + spot + ")");
        return find("#scene").getLocation().moveBy(intOf(at.get(0)), intOf(at.get(1)));
    }

    /** Moves two fingers apart or together, from one distance to the middle of an element to another. */
    void pinch(String selector, int fromPixels, int toPixels) {
        var box = find(selector).getRect();
        var middle = box.getPoint().moveBy(box.width / 2, box.height / 2);
        driver.perform(List.of(
                swipe("first", middle.moveBy(-fromPixels, 0), middle.moveBy(-toPixels, 0)),
                swipe("second", middle.moveBy(fromPixels, 0), middle.moveBy(toPixels, 0))));
    }

    private static Sequence swipe(String fingerName, Point from, Point to) {
        var finger = new PointerInput(PointerInput.Kind.TOUCH, fingerName);
        return new Sequence(finger, 0)
                .addAction(finger.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), from))
                .addAction(finger.createPointerDown(0))
                .addAction(finger.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), to))
                .addAction(finger.createPointerUp(0));
    }

    /** Turns the wheel over an element. */
    void scroll(String selector, int pixels) {
        actions()
                .scrollFromOrigin(ScrollOrigin.fromElement(find(selector)), 0, pixels)
                .perform();
    }

    Actions actions() {
        return new Actions(driver, Duration.ZERO);
    }

    /** Returns the errors and warnings that the browser's console has shown since the last call. */
    List<String> takeConsoleWarnings() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Saves a screenshot in {@code target/screenshots}. */
    void saveScreenshot(String name) throws IOException {
        var folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            afterQuit.run();
        }
    }
}
