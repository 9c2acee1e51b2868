package dev.teem.server.net.transport;

import java.util.function.Consumer;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;

/**
 * The queue that carries connection events and requests from the event loops to the tick thread. The queue itself is
 * unbounded, but each connection's share is bounded by its {@link InboundLimiter}.
 */
public final class Inbox {
    // JCTools' other queues use sun.misc.Unsafe, of which Java 24 and later warn at every start.
    private final MpscUnboundedAtomicArrayQueue<Inbound> queue = new MpscUnboundedAtomicArrayQueue<>(4096);

    private long drainedRequests;

    Inbox() {}

    /** Passes on everything that had arrived when the call began. Tick thread only. */
    public void drain(Consumer<Inbound> consumer) {
        for (int left = queue.size(); left > 0; left--) {
            Inbound next = queue.poll();
            if (next == null) {
                return;
            }
            consumer.accept(next);
            if (next instanceof Inbound.Received received) {
                received.connection().onRequestDrained(++drainedRequests);
                if (!received.message().hasHost()) {
                    received.finish();
                }
            }
        }
    }

    void add(Inbound inbound) {
        queue.add(inbound);
    }
}
