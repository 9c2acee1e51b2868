package dev.teem.server.net;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Bytes of memory that many connections draw on. When they are used up, connections wait in line and are served in
 * order. A turn is given while any bytes are left, so that a message larger than the whole budget gets one too. Any
 * thread may call any method.
 */
final class SharedBudget {
    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    /** Each waiting connection is known by the task that makes it ask again. */
    private final Set<Runnable> line = new LinkedHashSet<>();

    private volatile boolean anyWaiting;

    SharedBudget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** Takes the bytes if it is the caller's turn. Otherwise the caller is in line, and is woken when its turn comes. */
    synchronized boolean tryTake(long bytes, Runnable wake) {
        line.add(wake);
        anyWaiting = true;
        if (usedBytes.get() >= limitBytes || !line.iterator().next().equals(wake)) {
            return false;
        }
        take(bytes);
        leaveLine(wake);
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

    synchronized void leaveLine(Runnable wake) {
        if (line.remove(wake)) {
            anyWaiting = !line.isEmpty();
            wakeFirst();
        }
    }

    private synchronized void wakeFirst() {
        if (!line.isEmpty() && usedBytes.get() < limitBytes) {
            line.iterator().next().run();
        }
    }
}
