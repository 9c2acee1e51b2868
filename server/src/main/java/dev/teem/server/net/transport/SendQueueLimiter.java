package dev.teem.server.net.transport;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Limits the total unsent output of all connections, by closing those with the largest send queues. Any thread may call
 * it. A client that keeps up never causes a call, so it pays nothing for the lock.
 */
final class SendQueueLimiter {
    private record EvictionCandidate(SendQueue sendQueue, long bytes, boolean evictedLast) {}

    private final long limitBytes;
    private final Set<SendQueue> nonEmptyQueues = new HashSet<>();
    /** Queues whose connections were told to close. They count in the total until their event loop has closed them. */
    private final Set<SendQueue> evicted = new HashSet<>();

    private volatile long totalBytes;

    SendQueueLimiter(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    long limitBytes() {
        return limitBytes;
    }

    long totalBytes() {
        return totalBytes;
    }

    synchronized void onQueueSizeChanged(SendQueue sendQueue, long before, long after) {
        long total = totalBytes + after - before;
        totalBytes = total;
        if (after == 0) {
            nonEmptyQueues.remove(sendQueue);
            evicted.remove(sendQueue);
        } else if (before == 0) {
            nonEmptyQueues.add(sendQueue);
        }
        if (after > before && totalBytes > limitBytes) {
            evictLargest();
        }
    }

    private void evictLargest() {
        long excess = totalBytes - limitBytes;
        for (SendQueue leaving : evicted) {
            excess -= leaving.waitingBytes();
        }
        if (excess <= 0) {
            return;
        }
        List<EvictionCandidate> largestFirst = nonEmptyQueues.stream()
                .map(sendQueue -> new EvictionCandidate(sendQueue, sendQueue.waitingBytes(), sendQueue.isEvictedLast()))
                .sorted(Comparator.comparing(EvictionCandidate::evictedLast)
                        .thenComparing(EvictionCandidate::bytes, Comparator.reverseOrder()))
                .toList();
        for (EvictionCandidate next : largestFirst) {
            if (excess > 0 && evicted.add(next.sendQueue())) {
                excess -= next.bytes();
                next.sendQueue().evict();
            }
        }
    }
}
