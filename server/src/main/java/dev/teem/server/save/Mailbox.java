package dev.teem.server.save;

import dev.teem.server.core.command.Input;
import dev.teem.storage.StorageException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the writer and the loaders have for the tick: inputs, or the fault that must stop the server. */
final class Mailbox {
    private final Queue<Input> inputs = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable RuntimeException> fault = new AtomicReference<>();

    void post(Input input) {
        inputs.add(input);
    }

    /** The first fault is the one that is told. */
    void fail(String what, Throwable cause) {
        fault.compareAndSet(
                null,
                cause instanceof StorageException known
                        ? known
                        : new IllegalStateException(what + ": " + cause, cause));
    }

    void drainTo(List<Input> target) {
        var fatal = fault.get();
        if (fatal != null) {
            throw fatal;
        }
        for (Input input; (input = inputs.poll()) != null; ) {
            target.add(input);
        }
    }
}
