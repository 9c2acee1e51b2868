package dev.teem.server.net;

import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SingleThreadIoEventLoop;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An event loop that, when it has many sockets, lets input gather for a moment between polls. Being woken for each of
 * 20,000 small messages a second costs more than reading them, and they would only wait for the tick anyway. A task,
 * such as a tick's output, ends the nap at once.
 */
final class NappingLoop extends SingleThreadIoEventLoop {
    private static final int CROWD = 64;
    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    private volatile @Nullable Thread napping;
    private long lastPollNanos = System.nanoTime();

    NappingLoop(IoEventLoopGroup parent, Executor executor, IoHandlerFactory io) {
        super(parent, executor, io);
    }

    @Override
    protected int runIo() {
        long restNanos = NAP_NANOS - (System.nanoTime() - lastPollNanos);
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

    @Override
    public void execute(Runnable task) {
        super.execute(task);
        Thread sleeper = napping;
        if (sleeper != null) {
            LockSupport.unpark(sleeper);
        }
    }
}
