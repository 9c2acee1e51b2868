package dev.teem.server.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.net.transport.GatewayLimits;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import dev.teem.server.storage.TcpProxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Getting into the map: tokens, links, ports and TLS. */
class MapSignInTest extends BrowserTestBase {
    @TempDir
    Path folder;

    @Test
    void withoutAGoodTokenItAsksForOneAndShowsNothing() throws Exception {
        try (var server = TestServer.start(folder, WORLD)) {
            browser.open(server.adminUri("/#space=cave").toString());
            browser.awaitText("#gate", "paste the token");
            assertThat(browser.isTrue(
                            "performance.getEntriesByType('resource').some(r => r.initiatorType === 'fetch')"))
                    .isFalse();
            browser.saveScreenshot("gate");

            browser.paste("#token", server.adminUri("/").toString());
            browser.awaitText("#gate-reason", "That link has no token.");

            browser.paste("#token", server.token("ann", Role.PLAYER));
            browser.awaitText("#gate-reason", "observer, host or admin");
            assertThat(browser.find("#app").isDisplayed()).isFalse();

            browser.paste("#token", " " + server.token("ann", Role.OBSERVER));
            browser.awaitSpace("cave");
            assertThat(browser.find("#play").isDisplayed()).isFalse();
        }
    }

    /** A demo that is started again has the same ports and a new secret. */
    @Test
    void afterARestartWithANewSecretTheMapIsDimmedUntilTheNewLinkIsPasted() throws Exception {
        ServerOptions.Ports ports;
        try (var first = TestServer.start(folder.resolve("first"), WORLD)) {
            openMap(first);
            ports = portsOf(first);
        }
        browser.awaitText("#outage", "A new demo prints a new link");
        assertThat(browser.isDimmed()).isTrue();
        browser.saveScreenshot("stopped");

        try (var second = TestServer.start(folder.resolve("second"), WORLD, options -> options.with(ports))) {
            browser.awaitText("#gate", "This link no longer works\nFor a demo, paste the link");
            assertThat(browser.isDimmed()).isTrue();
            browser.saveScreenshot("signed-out");

            browser.paste("#token", link(second));

            browser.awaitText("#play", "Take a player");
            browser.awaitLive();
            assertThat(browser.address()).endsWith("/#space=meadow");
        }
    }

    @Test
    void anUnreachableWebSocketPortIsNamedAndTriedAgain() throws Exception {
        try (var server = TestServer.start(folder, WORLD);
                var published = new TcpProxy(server.server().wsPort())) {
            published.cut();
            browser.open(link(server) + "&ws-port=" + published.port());

            browser.awaitText("#outage", "The WebSocket port cannot be reached");
            assertThat(browser.text("#outage")).contains("ws://127.0.0.1:" + published.port(), "ws-port=");
            assertThat(browser.find("#gate").isDisplayed()).isFalse();
            browser.saveScreenshot("no-websocket");

            published.heal();
            browser.awaitLive();
        }
    }

    @Test
    void overTlsBothPortsAreSecureAndTheMapWorks() throws Exception {
        var files = new ServerOptions.TlsFiles(folder.resolve("tls.crt"), folder.resolve("tls.key"));
        var openssl = new ArrayList<>(List.of(Browser.requireProgram("openssl").toString()));
        openssl.addAll(List.of("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a".split(" ")));
        openssl.addAll(List.of(
                "-out", files.certificate().toString(), "-keyout", files.key().toString()));
        assertThat(TeemProcess.launch(openssl, Map.of()).exitCode()).isZero();
        var access = new ServerOptions.Access(false, GatewayLimits.DEFAULT, files, null);

        try (var server = TestServer.start(folder, WORLD, options -> options.with(access))) {
            browser.open(link(server).replace("http:", "https:"));
            browser.awaitLive();
            browser.find("#play").click();
            browser.awaitText("#vitals", "20 / 20");
            browser.runInConsole("players");
            browser.awaitText("#console-log", "visitor");
        }
    }
}
