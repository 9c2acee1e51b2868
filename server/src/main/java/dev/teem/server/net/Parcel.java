package dev.teem.server.net;

import io.netty.buffer.ByteBuf;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One hand-over of output to an event loop. Filled by one thread, which lets go of it by posting it. */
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

    /** Posts it, and keeps its bytes in the count until the event loop has taken them. */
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
