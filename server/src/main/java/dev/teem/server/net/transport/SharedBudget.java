package dev.teem.server.net.transport;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A memory budget that many connections share. When it is used up, connections wait in a first-come, first-served
 * queue. A request is granted while any bytes are left, so that even a message larger than the whole budget gets
 * through. Any thread may call any method.
 */
final class SharedBudget {
    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    /** The waiting connections, each identified by the task that makes it retry. */
    private final Set<Runnable> waiters = new LinkedHashSet<>();

    private volatile boolean anyWaiting;

    SharedBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /**
     * Takes the bytes if any are left and nobody is ahead of the caller. Otherwise queues the caller and returns false;
     * {@code wake} runs when its turn comes.
     */
    synchronized boolean tryTake(long bytes, Runnable wake) {
        waiters.add(wake);
        anyWaiting = true;
        if (usedBytes.get() >= limitBytes || !waiters.iterator().next().equals(wake)) {
            return false;
        }
        take(bytes);
        removeWaiter(wake);
        return true;
    }

    /** Takes the bytes without waiting, even beyond the limit. */
    void take(long bytes) {
        usedBytes.addAndGet(bytes);
    }

    void release(long bytes) {
        long left = usedBytes.addAndGet(-bytes);
        if (anyWaiting && left < limitBytes && left + bytes >= limitBytes) {
            wakeFirst();
        }
    }

    synchronized void removeWaiter(Runnable wake) {
        if (waiters.remove(wake)) {
            anyWaiting = !waiters.isEmpty();
            wakeFirst();
        }
    }

    private synchronized void wakeFirst() {
        if (!waiters.isEmpty() && usedBytes.get() < limitBytes) {
            waiters.iterator().next().run();
        }
    }
}
