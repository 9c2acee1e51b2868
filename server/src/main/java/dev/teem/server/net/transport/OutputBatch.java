package dev.teem.server.net.transport;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A task that delivers output buffers, for any number of connections, to one event loop. One thread fills it, and must
 * not touch it after posting it.
 */
final class OutputBatch implements Runnable {
    private final EventLoopSessions loop;
    private final SendQueue[] sendQueues;
    private final ByteBuf[] buffers;
    private final int[] snapshotBytes;
    private int size;
    private long bytes;
    private @Nullable AtomicLong inTransitBytes;

    OutputBatch(EventLoopSessions loop, int capacity) {
        this.loop = loop;
        sendQueues = new SendQueue[capacity];
        buffers = new ByteBuf[capacity];
        snapshotBytes = new int[capacity];
    }

    void add(SocketConnection to, ByteBuf framed, int snapshotPartBytes) {
        to.sendQueue.addInTransit(framed.readableBytes());
        bytes += framed.readableBytes();
        sendQueues[size] = to.sendQueue;
        buffers[size] = framed;
        snapshotBytes[size++] = snapshotPartBytes;
    }

    long bytes() {
        return bytes;
    }

    /** Posts the batch, and adds its bytes to {@code count} until the event loop has taken them. */
    void postCounting(AtomicLong count) {
        inTransitBytes = count;
        count.addAndGet(bytes);
        post();
    }

    void post() {
        if (size > 0 && !loop.execute(this)) {
            for (int i = 0; i < size; i++) {
                buffers[i].release();
            }
        }
    }

    @Override
    public void run() {
        if (inTransitBytes != null) {
            inTransitBytes.addAndGet(-bytes);
        }
        for (int i = 0; i < size; i++) {
            sendQueues[i].deliver(buffers[i], snapshotBytes[i]);
        }
    }
}
