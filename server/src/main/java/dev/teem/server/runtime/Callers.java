package dev.teem.server.runtime;

import dev.teem.server.admin.Desk;
import dev.teem.server.core.Changes;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Command;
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
 * their results back. Any thread may call {@link #submit}, {@link #ask} and {@link #close}. Futures complete on a
 * separate thread, so that work chained to them does not slow the tick.
 */
final class Callers implements AutoCloseable {
    static final Refusal STOPPED = Refusal.unavailable("The server is stopping.");

    /** The console stops waiting after a time, so without a limit its calls would pile up behind a stuck tick. */
    static final int MAX_WAITING_CALLS = 1024;

    private static final Refusal BUSY = Refusal.unavailable(
            "The limit of " + MAX_WAITING_CALLS + " commands or questions that wait for the world is reached.");

    private record Question<T>(Function<World, T> question, CompletableFuture<T> answer) {}

    private final Executor replies = Chores.thread("teem-desk");
    private final Queue<Input> batches = new ConcurrentLinkedQueue<>();
    private final Queue<Question<?>> questions = new LinkedBlockingQueue<>(MAX_WAITING_CALLS);
    private final Map<Long, CompletableFuture<Answer>> unanswered = new ConcurrentHashMap<>();

    /**
     * Each batch gets its own session id. These ids are negative, so that they never clash with those of connections.
     */
    private final AtomicLong lastSession = new AtomicLong();

    private volatile Runnable wake = () -> {};
    private volatile boolean closed;

    CompletableFuture<Answer> submit(List<Command> commands) {
        if (unanswered.size() >= MAX_WAITING_CALLS) {
            return CompletableFuture.failedFuture(new Desk.Declined(BUSY));
        }
        long session = lastSession.decrementAndGet();
        var answer = new CompletableFuture<Answer>();
        unanswered.put(session, answer);
        batches.add(new Input.Batch(session, 1, "", List.copyOf(commands)));
        if (closed) {
            close();
        }
        wake.run();
        return answer;
    }

    <T> CompletableFuture<T> ask(Function<World, T> question) {
        var answer = new CompletableFuture<T>();
        if (!questions.offer(new Question<>(question, answer))) {
            return CompletableFuture.failedFuture(new Desk.Declined(BUSY));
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
        return unanswered.isEmpty() && questions.isEmpty();
    }

    void drainTo(List<Input> inputs) {
        for (int left = batches.size(); left > 0 && !batches.isEmpty(); left--) {
            inputs.add(batches.remove());
        }
    }

    void hear(Changes changes, Unsaved unsaved) {
        for (Answer answer : changes.answers()) {
            if (answer.session() < 0) {
                unsaved.deliver(changes.tick(), answer, this::complete);
            }
        }
    }

    /** Runs the oldest waiting query. Returns false if there was none. */
    boolean answerOne(World world) {
        Question<?> next = questions.poll();
        if (next != null) {
            answer(next, world);
        }
        return next != null;
    }

    private <T> void answer(Question<T> asked, World world) {
        try {
            T value = asked.question.apply(world);
            replies.execute(() -> asked.answer.complete(value));
        } catch (RuntimeException e) {
            // A query only reads, so its failure cannot have corrupted the world.
            replies.execute(() -> asked.answer.completeExceptionally(e));
        }
    }

    private void complete(Answer answer) {
        var caller = unanswered.remove(answer.session());
        if (caller != null) {
            replies.execute(() -> caller.complete(answer));
        }
    }

    /** Refuses every waiting call, and every later one. */
    @Override
    public void close() {
        closed = true;
        for (long session : Set.copyOf(unanswered.keySet())) {
            complete(new Answer(session, 1, true, STOPPED, List.of(), false));
        }
        for (Question<?> next = questions.poll(); next != null; next = questions.poll()) {
            next.answer.completeExceptionally(new Desk.Declined(STOPPED));
        }
    }
}
