package dev.teem.server.net;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Limits the total unsent output of all connections, by closing those with the largest send queues. Any thread may call
 * it. A client that keeps up never causes a call, so it pays nothing for the lock.
 */
final class Backlogs {
    private record Sized(Backlog backlog, long bytes, boolean evictedLast) {}

    private final long limitBytes;
    private final Set<Backlog> waiting = new HashSet<>();
    /** Queues whose connections were told to close. They count in the total until their event loop has closed them. */
    private final Set<Backlog> evicted = new HashSet<>();

    private volatile long totalBytes;

    Backlogs(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    long limitBytes() {
        return limitBytes;
    }

    long totalBytes() {
        return totalBytes;
    }

    synchronized void changed(Backlog backlog, long before, long after) {
        long total = totalBytes + after - before;
        totalBytes = total;
        if (after == 0) {
            waiting.remove(backlog);
            evicted.remove(backlog);
        } else if (before == 0) {
            waiting.add(backlog);
        }
        if (after > before && totalBytes > limitBytes) {
            evictLargest();
        }
    }

    private void evictLargest() {
        long excess = totalBytes - limitBytes;
        for (Backlog leaving : evicted) {
            excess -= leaving.waitingBytes();
        }
        if (excess <= 0) {
            return;
        }
        List<Sized> largestFirst = waiting.stream()
                .map(backlog -> new Sized(backlog, backlog.waitingBytes(), backlog.isEvictedLast()))
                .sorted(Comparator.comparing(Sized::evictedLast).thenComparing(Sized::bytes, Comparator.reverseOrder()))
                .toList();
        for (Sized next : largestFirst) {
            if (excess > 0 && evicted.add(next.backlog())) {
                excess -= next.bytes();
                next.backlog().evict();
            }
        }
    }
}
