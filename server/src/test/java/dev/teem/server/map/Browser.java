package dev.teem.server.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.server.runtime.TestServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. It and its driver are taken from the PATH, so Selenium downloads nothing. */
final class Browser implements AutoCloseable {
    /** Selenium warns that it has no DevTools bindings, which are not used. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
    }

    static Browser start() {
        var chromium = onPath("chromium").or(() -> onPath("chromium-browser")).or(() -> onPath("google-chrome"));
        var chromedriver = onPath("chromedriver");
        boolean found = chromium.isPresent() && chromedriver.isPresent();
        String need = "needs chromium and chromedriver on the PATH";
        assumeTrue(found || "true".equals(System.getenv("CI")), need);
        assertThat(found).as(need).isTrue();

        SELENIUM_LOG.setLevel(Level.SEVERE);
        var options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments("--headless", "--window-size=1280,900", "--disable-gpu", "--disable-dev-shm-usage")
                .addArguments("--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        var service = new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.orElseThrow());
        return new Browser(new ChromeDriver(service.build(), options));
    }

    private static Optional<File> onPath(String name) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Opens the link with empty session storage, as in a new tab. */
    void open(String link) {
        if (driver.getCurrentUrl().startsWith("http")) {
            driver.executeScript("sessionStorage.clear()");
        }
        driver.get("about:blank");
        takeConsoleWarnings();
        driver.get(link);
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
        TestServer.until(
                selector + " shows " + part,
                () -> isTrue("document.querySelector('" + selector + "')?.checkVisibility()")
                        && text(selector).contains(part));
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
        TestServer.until(expression, () -> isTrue(expression));
    }

    /** Waits for the expression to give an x and a y on the map's canvas, and clicks just inside that corner. */
    void clickOnMap(String spot) {
        await(spot);
        var corner = find("#scene").getLocation();
        var at = (List<?>) evaluate("(({x, y}) => [x + 3, y + 3])(" + spot + ")");
        int x = corner.getX() + ((Number) at.get(0)).intValue();
        int y = corner.getY() + ((Number) at.get(1)).intValue();
        actions().moveToLocation(x, y).click().perform();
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
        driver.quit();
    }
}
