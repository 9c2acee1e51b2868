package dev.teem.client;

import java.net.URI;
import java.util.Locale;
import java.util.Objects;

/** A server's parsed URL: its host and port, and whether to use WebSocket and TLS. */
record Address(URI uri, int port, boolean webSocket, boolean secure) {
    static Address parse(String url) {
        URI uri = URI.create(url);
        if (uri.getHost() == null || uri.getPort() > 65_535) {
            throw invalidUrl(url);
        }
        return switch (Objects.toString(uri.getScheme()).toLowerCase(Locale.ROOT)) {
            case "tcp" -> new Address(uri, portOr(uri, 7777), false, false);
            case "tls" -> new Address(uri, portOr(uri, 7777), false, true);
            case "ws" -> new Address(uri, portOr(uri, 80), true, false);
            case "wss" -> new Address(uri, portOr(uri, 443), true, true);
            default -> throw invalidUrl(url);
        };
    }

    /** Returns the host without the brackets that a URL puts around an IPv6 address. */
    String host() {
        return uri.getHost().replace("[", "").replace("]", "");
    }

    private static int portOr(URI uri, int usual) {
        return uri.getPort() < 0 ? usual : uri.getPort();
    }

    private static IllegalArgumentException invalidUrl(String url) {
        return new IllegalArgumentException("expected tcp://, tls://, ws:// or wss:// and then HOST:PORT, not " + url);
    }
}
