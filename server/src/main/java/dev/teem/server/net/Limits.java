package dev.teem.server.net;

import java.time.Duration;

/**
 * What one connection, and all of them together, may cost. The limits on what a message says are fixed by the
 * protocol and live in {@link Bounds}.
 */
public record Limits(int maxConnections, Input input, Output output, Silence silence, Shared shared) {
    public static final Limits DEFAULT = forHeap(Runtime.getRuntime().maxMemory());

    /** The defaults for a heap of this size. Unless told otherwise, the JVM allows as much direct memory again. */
    public static Limits forHeap(long heapBytes) {
        long heap = Math.max(16, heapBytes >> 20) << 20;
        return new Limits(
                5000,
                new Input(200, 400, 1024, 16 << 20),
                new Output(4 << 20, Duration.ofSeconds(30), heap / 4),
                new Silence(Duration.ofSeconds(5), Duration.ofSeconds(30)),
                new Shared(heap / 8, heap / 32, (int) Math.max(256, heap / (256 << 10))));
    }

    /**
     * What a connection may send.
     *
     * @param perSecond the steady rate of messages, for all but hosts
     * @param unfinishedMessages reading pauses while the tick has this many of a connection's messages
     * @param unfinishedBytes or a host's messages that take this much of the heap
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

    /**
     * What all connections together may have sent and not had dealt with.
     *
     * @param hostBytes the heap for hosts' parsed messages; half as much again holds their large ones as they arrive
     * @param playerBytes the same for players and observers
     * @param withoutHello beyond this many connections that have not said Hello, the oldest is closed
     */
    public record Shared(long hostBytes, long playerBytes, int withoutHello) {}

    public record Silence(Duration beforeHello, Duration afterHello) {}

    public Limits withMaxConnections(int changed) {
        return new Limits(changed, input, output, silence, shared);
    }

    public Limits with(Input changed) {
        return new Limits(maxConnections, changed, output, silence, shared);
    }

    public Limits with(Output changed) {
        return new Limits(maxConnections, input, changed, silence, shared);
    }

    public Limits with(Silence changed) {
        return new Limits(maxConnections, input, output, changed, shared);
    }

    public Limits with(Shared changed) {
        return new Limits(maxConnections, input, output, silence, changed);
    }
}
