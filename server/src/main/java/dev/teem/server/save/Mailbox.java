package dev.teem.server.save;

import dev.teem.server.core.command.Input;
import dev.teem.storage.StorageException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A thread-safe queue from the checkpoint writer and the loader threads to the tick thread. It carries inputs, or a
 * fatal error that must stop the server.
 */
final class Mailbox {
    /** Loaded records may wait for the tick until they take this much memory. Then the loaders pause. */
    private static final int MAX_WAITING_BYTES = 8 << 20;

    private final Queue<Input> inputs = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable RuntimeException> fault = new AtomicReference<>();

    private long recordBytes;

    void post(Input input) {
        inputs.add(input);
    }

    /** Posts a loaded record, and then waits until the tick has taken it if too much is waiting. */
    void postRecord(Input input) throws InterruptedException {
        long bytes = input.heapBytes();
        synchronized (this) {
            inputs.add(input);
            recordBytes += bytes;
            while (recordBytes > MAX_WAITING_BYTES) {
                wait();
            }
        }
    }

    /** Reports a fatal error, which {@link #drainTo} then throws. Only the first error is kept. */
    void fail(String what, Throwable cause) {
        fault.compareAndSet(
                null,
                cause instanceof StorageException known
                        ? known
                        : new IllegalStateException(what + ": " + cause, cause));
    }

    synchronized void drainTo(List<Input> target) {
        var fatal = fault.get();
        if (fatal != null) {
            throw fatal;
        }
        for (Input input; (input = inputs.poll()) != null; ) {
            target.add(input);
        }
        if (recordBytes > MAX_WAITING_BYTES) {
            notifyAll();
        }
        recordBytes = 0;
    }
}
