package dev.teem.server.net;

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
final class NappingLoop extends SingleThreadIoEventLoop {
    private static final int CROWD = 64;
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
    private static final long ALERT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private final AtomicLong nextTickNanos;
    private volatile @Nullable Thread napping;
    private long lastPollNanos = System.nanoTime();

    NappingLoop(IoEventLoopGroup parent, Executor executor, IoHandlerFactory io, AtomicLong nextTickNanos) {
        super(parent, executor, io);
        this.nextTickNanos = nextTickNanos;
    }

    @Override
    protected int runIo() {
        long restNanos = restNanos(System.nanoTime());
        if (restNanos > 0 && getNumOfRegisteredChannels() >= CROWD) {
            napping = Thread.currentThread();
            if (!hasTasks()) {
                LockSupport.parkNanos(restNanos);
            }
            napping = null;
        }
        lastPollNanos = System.nanoTime();
        return super.runIo();
    }

    private long restNanos(long nowNanos) {
        long rest = NAP_NANOS - (nowNanos - lastPollNanos);
        long untilTick = nextTickNanos.get() - nowNanos;
        return untilTick < 0 ? rest : Math.min(rest, untilTick - ALERT_NANOS);
    }

    @Override
    public void execute(Runnable task) {
        super.execute(task);
        Thread sleeper = napping;
        if (sleeper != null) {
            LockSupport.unpark(sleeper);
        }
    }
}
