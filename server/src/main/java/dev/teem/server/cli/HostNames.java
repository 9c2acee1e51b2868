package dev.teem.server.cli;

/** Turns host names and bind addresses into the host part of a URL. */
public final class HostNames {
    public static final String LOOPBACK = "127.0.0.1";

    private HostNames() {}

    /**
     * Returns the host at which to reach a local server with this bind address. An empty or wildcard address gives
     * loopback.
     */
    public static String forBindAddress(String bind) {
        boolean anywhere = bind.isEmpty() || bind.matches("0\\.0\\.0\\.0|\\[?[0:]+]?");
        return anywhere ? LOOPBACK : inUrl(bind);
    }

    public static String inUrl(String host) {
        return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }
}
