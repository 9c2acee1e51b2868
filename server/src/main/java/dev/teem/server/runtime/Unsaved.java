package dev.teem.server.runtime;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;

/** The answers that wait for the disk, oldest first. Tick thread only, apart from {@link #isAwaited}. */
final class Unsaved {
    private static final Refusal NOT_SAVED = Refusal.unavailable(
            "The server cannot save at the moment. This took effect, but is lost if the server stops before it can.");

    private record Waiting(long tick, Answer answer, Consumer<Answer> taker) {}

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private volatile boolean awaited;

    /** Hands over an answer of this tick: at once, unless it awaits the save. */
    void deliver(long tick, Answer answer, Consumer<Answer> taker) {
        if (answer.awaitsSave()) {
            waiting.add(new Waiting(tick, answer, taker));
            awaited = true;
        } else {
            taker.accept(answer);
        }
    }

    /** Hands over the answers that are on disk, and if the disk fails, a refusal in place of each of the rest. */
    void settle(long savedTick, boolean diskFails) {
        while (!waiting.isEmpty() && (diskFails || waiting.element().tick <= savedTick)) {
            Waiting next = waiting.remove();
            next.taker.accept(next.tick <= savedTick ? next.answer : refused(next.answer));
        }
        awaited = !waiting.isEmpty();
    }

    /** Whether a finished write is worth waking the tick thread for. Any thread. */
    boolean isAwaited() {
        return awaited;
    }

    private static Answer refused(Answer answer) {
        return new Answer(answer.session(), answer.requestId(), answer.toBatch(), NOT_SAVED, List.of(), false);
    }
}
