package dev.teem.server.net;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A task that delivers output buffers, for any number of connections, to one event loop. One thread fills it, and must
 * not touch it after posting it.
 */
final class Parcel implements Runnable {
    private final Lane lane;
    private final Backlog[] backlogs;
    private final ByteBuf[] buffers;
    private final int[] snapshotBytes;
    private int size;
    private long bytes;
    private @Nullable AtomicLong inTransitBytes;

    Parcel(Lane lane, int capacity) {
        this.lane = lane;
        backlogs = new Backlog[capacity];
        buffers = new ByteBuf[capacity];
        snapshotBytes = new int[capacity];
    }

    void add(Connection to, ByteBuf framed, int ofWhichSnapshot) {
        to.backlog.expect(framed.readableBytes());
        bytes += framed.readableBytes();
        backlogs[size] = to.backlog;
        buffers[size] = framed;
        snapshotBytes[size++] = ofWhichSnapshot;
    }

    /** Posts the batch, and adds its bytes to {@code count} until the event loop has taken them. */
    void postCounting(AtomicLong count) {
        inTransitBytes = count;
        count.addAndGet(bytes);
        post();
    }

    void post() {
        if (size > 0 && !lane.execute(this)) {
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
            backlogs[i].deliver(buffers[i], snapshotBytes[i]);
        }
    }
}
