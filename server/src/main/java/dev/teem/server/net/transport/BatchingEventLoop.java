package dev.teem.server.net.transport;

import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An event loop that parks briefly between polls when it has many sockets, so that input is read in batches. Waking for
 * each of 20,000 small messages a second costs more than reading them, and they would wait for the next tick anyway. A
 * task, such as a tick's output, unparks the loop at once. The loop does not park just before a tick, so that input
 * does not miss that tick.
 */
final class BatchingEventLoop extends SingleThreadIoEventLoop {
    private static final int MIN_CHANNELS_TO_BATCH = 64;
    private static final long POLL_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
    private static final long PRE_TICK_MARGIN_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final AtomicLong nextTickNanos;
    private volatile @Nullable Thread parkedThread;
    private long lastPollNanos = System.nanoTime();

    BatchingEventLoop(IoEventLoopGroup parent, Executor executor, IoHandlerFactory io, AtomicLong nextTickNanos) {
        super(parent, executor, io);
        this.nextTickNanos = nextTickNanos;
    }

    @Override
    protected int runIo() {
        long parkNanos = parkDurationNanos(System.nanoTime());
        if (parkNanos > 0 && getNumOfRegisteredChannels() >= MIN_CHANNELS_TO_BATCH) {
            parkedThread = Thread.currentThread();
            if (!hasTasks()) {
                LockSupport.parkNanos(parkNanos);
            }
            parkedThread = null;
        }
        lastPollNanos = System.nanoTime();
        return super.runIo();
    }

    private long parkDurationNanos(long nowNanos) {
        long rest = POLL_INTERVAL_NANOS - (nowNanos - lastPollNanos);
        long untilTick = nextTickNanos.get() - nowNanos;
        return untilTick < 0 ? rest : Math.min(rest, untilTick - PRE_TICK_MARGIN_NANOS);
    }

    @Override
    public void execute(Runnable task) {
        super.execute(task);
        Thread parked = parkedThread;
        if (parked != null) {
            LockSupport.unpark(parked);
        }
    }
}
