package dev.teem.server.runtime;

import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Passes commands and read-only queries from inside the process, such as the console's, to the tick thread, and passes
 * their results back. Any thread may call {@link #submit}, {@link #query} and {@link #close}. Futures complete on a
 * separate thread, so that work chained to them does not slow the tick.
 */
final class TickCallQueue implements AutoCloseable {
    static final Refusal STOPPED = Refusal.unavailable("The server is stopping.");

    /** The console stops waiting after a time, so without a limit its calls would pile up behind a stuck tick. */
    static final int MAX_WAITING_CALLS = 1024;

    private static final Refusal BUSY = Refusal.unavailable(
            "The limit of " + MAX_WAITING_CALLS + " commands or questions that wait for the world is reached.");

    private record PendingQuery<T>(Function<World, T> query, CompletableFuture<T> answer) {}

    private final Executor completionExecutor = BackgroundExecutors.newSingleThread("teem-tick-replies");
    private final Queue<Input> batches = new ConcurrentLinkedQueue<>();
    private final Queue<PendingQuery<?>> queries = new LinkedBlockingQueue<>(MAX_WAITING_CALLS);
    private final Map<Long, CompletableFuture<CommandResponse>> pendingBatches = new ConcurrentHashMap<>();

    /**
     * Each batch gets its own session id. These ids are negative, so that they never clash with those of connections.
     */
    private final AtomicLong lastSession = new AtomicLong();

    private volatile Runnable wake = () -> {};
    private volatile boolean closed;

    CompletableFuture<CommandResponse> submit(List<Command> commands) {
        if (pendingBatches.size() >= MAX_WAITING_CALLS) {
            return CompletableFuture.failedFuture(new WorldHandle.DeclinedException(BUSY));
        }
        long session = lastSession.decrementAndGet();
        var answer = new CompletableFuture<CommandResponse>();
        pendingBatches.put(session, answer);
        batches.add(new Input.Batch(session, 1, "", List.copyOf(commands)));
        if (closed) {
            close();
        }
        wake.run();
        return answer;
    }

    <T> CompletableFuture<T> query(Function<World, T> query) {
        var answer = new CompletableFuture<T>();
        if (!queries.offer(new PendingQuery<>(query, answer))) {
            return CompletableFuture.failedFuture(new WorldHandle.DeclinedException(BUSY));
        }
        if (closed) {
            close();
        }
        wake.run();
        return answer;
    }

    void onCall(Runnable wake) {
        this.wake = wake;
    }

    /** Returns true if no batch or query is waiting for its result. */
    boolean isEmpty() {
        return pendingBatches.isEmpty() && queries.isEmpty();
    }

    void drainTo(List<Input> inputs) {
        for (int left = batches.size(); left > 0 && !batches.isEmpty(); left--) {
            inputs.add(batches.remove());
        }
    }

    void deliverResponses(TickOutput output, PendingReplies pendingReplies) {
        for (CommandResponse response : output.responses()) {
            if (response.session() < 0) {
                pendingReplies.deliver(output.tick(), response, this::complete);
            }
        }
    }

    /** Runs the oldest waiting query. Returns false if there was none. */
    boolean runNextQuery(World world) {
        PendingQuery<?> next = queries.poll();
        if (next != null) {
            runQuery(next, world);
        }
        return next != null;
    }

    private <T> void runQuery(PendingQuery<T> pending, World world) {
        try {
            T value = pending.query.apply(world);
            completionExecutor.execute(() -> pending.answer.complete(value));
        } catch (RuntimeException e) {
            // A query only reads, so its failure cannot have corrupted the world.
            completionExecutor.execute(() -> pending.answer.completeExceptionally(e));
        }
    }

    private void complete(CommandResponse response) {
        var caller = pendingBatches.remove(response.session());
        if (caller != null) {
            completionExecutor.execute(() -> caller.complete(response));
        }
    }

    /** Refuses every waiting call, and every later one. */
    @Override
    public void close() {
        closed = true;
        for (long session : Set.copyOf(pendingBatches.keySet())) {
            complete(CommandResponse.immediate(session, 1, true, STOPPED));
        }
        for (PendingQuery<?> next = queries.poll(); next != null; next = queries.poll()) {
            next.answer.completeExceptionally(new WorldHandle.DeclinedException(STOPPED));
        }
    }
}
