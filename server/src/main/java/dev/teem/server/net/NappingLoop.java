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
 * An event loop that, when it has many sockets, lets input gather for a moment between polls. Being woken for each of
 * 20,000 small messages a second costs more than reading them, and they would only wait for the tick anyway. A task,
 * such as a tick's output, ends the nap at once, and none is taken just before a tick, so that input does not miss it.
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
