package dev.teem.server.cli;

/** Host names, as a URL needs them. */
final class Hosts {
    static final String LOOPBACK = "127.0.0.1";

    private Hosts() {}

    /** Where to find a server on this machine that is bound to an address, which may be empty or a wildcard. */
    static String reaching(String bind) {
        boolean anywhere = bind.isEmpty() || bind.matches("0\\.0\\.0\\.0|\\[?[0:]+]?");
        return anywhere ? LOOPBACK : inUrl(bind);
    }

    static String inUrl(String host) {
        return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    }
}
