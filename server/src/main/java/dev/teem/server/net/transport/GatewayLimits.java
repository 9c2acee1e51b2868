package dev.teem.server.net.transport;

import java.time.Duration;

/**
 * The limits on memory, message rate and idle time, for one connection and for all connections together. The limits on
 * a message's contents are fixed by the protocol and live in {@link dev.teem.server.net.validation.ProtocolLimits}.
 */
public record GatewayLimits(int maxConnections, Input input, Output output, Silence silence, Shared shared) {
    public static final GatewayLimits DEFAULT = forHeap(Runtime.getRuntime().maxMemory());

    /** Returns the defaults for a heap of this size. By default, the JVM allows the same amount of direct memory. */
    public static GatewayLimits forHeap(long heapBytes) {
        long heap = Math.max(16, heapBytes >> 20) << 20;
        return new GatewayLimits(
                5000,
                new Input(200, 400, 1024, 16 << 20),
                new Output(4 << 20, Duration.ofSeconds(30), heap / 4),
                new Silence(Duration.ofSeconds(5), Duration.ofSeconds(30)),
                new Shared(heap / 8, heap / 32, (int) Math.max(256, heap / (256 << 10))));
    }

    /**
     * Limits on what one connection may send.
     *
     * @param perSecond the steady rate of messages, for all but hosts (the studio's game logic)
     * @param burst how many messages may come at once, beyond the steady rate
     * @param unfinishedMessages reading pauses while this many of a connection's messages are still being handled
     * @param unfinishedBytes reading from a host also pauses while such messages take this much heap
     */
    public record Input(int perSecond, int burst, int unfinishedMessages, int unfinishedBytes) {}

    /**
     * Limits on the output that clients leave unread.
     *
     * @param behindBytes a connection with more unread output than this is behind
     * @param behindFor a connection that stays behind for this long is closed
     * @param totalBytes above this total, the connections with the largest send queues are closed
     */
    public record Output(int behindBytes, Duration behindFor, long totalBytes) {}

    /**
     * Limits on unhandled input, for all connections together.
     *
     * @param hostBytes the heap for the parsed messages of hosts (the studio's game logic); large messages that are
     *     still arriving get half as much on top
     * @param playerBytes the same for players and observers
     * @param withoutHello beyond this many connections that have not sent a Hello, the oldest is closed
     */
    public record Shared(long hostBytes, long playerBytes, int withoutHello) {}

    /** How long a connection may send nothing before it is closed. */
    public record Silence(Duration beforeHello, Duration afterHello) {}

    public GatewayLimits withMaxConnections(int changed) {
        return new GatewayLimits(changed, input, output, silence, shared);
    }

    public GatewayLimits with(Input changed) {
        return new GatewayLimits(maxConnections, changed, output, silence, shared);
    }

    public GatewayLimits with(Output changed) {
        return new GatewayLimits(maxConnections, input, changed, silence, shared);
    }

    public GatewayLimits with(Silence changed) {
        return new GatewayLimits(maxConnections, input, output, changed, shared);
    }

    public GatewayLimits with(Shared changed) {
        return new GatewayLimits(maxConnections, input, output, silence, changed);
    }
}
