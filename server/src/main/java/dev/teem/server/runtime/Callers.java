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
 * Commands and questions from inside the process, on their way to the tick thread and back. Any thread may {@link
 * #submit}, {@link #ask} and {@link #close}. Futures complete on another thread, so that nothing chained to them costs the
 * tick anything.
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

    /** Below zero, apart from the connections. */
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

    /** Whether nobody waits for an answer. */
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

    /** Answers the oldest question, and says whether there was one. */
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
            // A question only reads, so the world is as sound as it was.
            replies.execute(() -> asked.answer.completeExceptionally(e));
        }
    }

    private void complete(Answer answer) {
        var caller = unanswered.remove(answer.session());
        if (caller != null) {
            replies.execute(() -> caller.complete(answer));
        }
    }

    /** Turns away whoever waits, and whoever comes later. */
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
