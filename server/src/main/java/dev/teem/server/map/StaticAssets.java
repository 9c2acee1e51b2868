package dev.teem.server.map;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.teem.server.admin.http.AdminResponse;
import dev.teem.server.admin.http.HttpRoute;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;

/** Serves the live map's HTML, script, style sheet and icon, which are read from the jar on each request. */
final class StaticAssets {
    private static final Pattern NAMED_HOST = Pattern.compile("([A-Za-z0-9.-]+)(:\\d+)?");

    private StaticAssets() {}

    static List<HttpRoute> routes(boolean tls) {
        return List.of(
                HttpRoute.get(
                        "/",
                        request -> completedFuture(read("index.html", "text/html")
                                .withHeader(
                                        "Content-Security-Policy",
                                        contentSecurityPolicy(request.header("Host"), tls)))),
                file("map.js", "text/javascript"),
                file("map.css", "text/css"),
                file("icon.svg", "image/svg+xml"));
    }

    private static HttpRoute file(String name, String type) {
        return HttpRoute.get("/map/" + name, request -> completedFuture(read(name, type)));
    }

    /**
     * Returns a content security policy that allows the page's own files, and WebSockets to the host that served the
     * page. Any port is allowed, since a container may publish a different one. A policy cannot name an IPv6 address,
     * so for such a host only the scheme is restricted.
     */
    static String contentSecurityPolicy(String hostHeader, boolean tls) {
        var host = NAMED_HOST.matcher(hostHeader);
        String where = host.matches() ? "//" + host.group(1) + ":*" : "";
        String sockets = "wss:" + where + (tls ? "" : " ws:" + where);
        return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' " + sockets
                + "; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
    }

    private static AdminResponse read(String name, String type) {
        try (var stream = requireNonNull(StaticAssets.class.getResourceAsStream(name), name)) {
            return AdminResponse.of(200, type + "; charset=utf-8", stream.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
