package dev.teem.server.net;

import java.time.Duration;

/**
 * What one connection, and all of them together, may cost. The limits on what a message says are fixed by the
 * protocol and live in {@link Bounds}.
 */
public record Limits(int maxConnections, Input input, Output output, Silence silence) {
    public static final Limits DEFAULT = new Limits(
            5000,
            new Input(200, 400, 1024, 8 << 20),
            new Output(4 << 20, Duration.ofSeconds(30), 256L << 20),
            new Silence(Duration.ofSeconds(5), Duration.ofSeconds(30)));

    /**
     * What a connection may send.
     *
     * @param perSecond the steady rate of messages, for all but hosts
     * @param unfinishedMessages reading pauses while the tick has this many of a connection's messages
     * @param unfinishedBytes or this many of a host's bytes
     */
    public record Input(int perSecond, int burst, int unfinishedMessages, int unfinishedBytes) {}

    /**
     * What a connection may leave unread.
     *
     * @param behindBytes a connection with more unread output than this is behind
     * @param behindFor and is closed after this long
     * @param totalBytes above this over all connections, the largest backlogs are closed
     */
    public record Output(int behindBytes, Duration behindFor, long totalBytes) {}

    public record Silence(Duration beforeHello, Duration afterHello) {}

    public Limits withMaxConnections(int changed) {
        return new Limits(changed, input, output, silence);
    }

    public Limits with(Input changed) {
        return new Limits(maxConnections, changed, output, silence);
    }

    public Limits with(Output changed) {
        return new Limits(maxConnections, input, changed, silence);
    }

    public Limits with(Silence changed) {
        return new Limits(maxConnections, input, output, changed);
    }
}
