package dev.teem.server.net;

import java.util.function.Consumer;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;

/** From the event loops to the tick thread. Each connection's share is bounded by its {@link Intake}. */
public final class Inbox {
    // JCTools' other queues use sun.misc.Unsafe, of which Java 24 and later warn at every start.
    private final MpscUnboundedAtomicArrayQueue<Inbound> queue = new MpscUnboundedAtomicArrayQueue<>(4096);

    Inbox() {}

    /** Hands over what had arrived when the call began. Tick thread only. */
    public void drain(Consumer<Inbound> taker) {
        for (int left = queue.size(); left > 0; left--) {
            Inbound next = queue.poll();
            if (next == null) {
                return;
            }
            taker.accept(next);
            if (next instanceof Inbound.Received received && !received.message().hasHost()) {
                received.finish();
            }
        }
    }

    void add(Inbound news) {
        queue.add(news);
    }
}
