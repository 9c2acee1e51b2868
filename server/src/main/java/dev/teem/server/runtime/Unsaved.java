package dev.teem.server.runtime;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Holds back responses until the tick that produced them has been saved, so that a client is not told of a change that
 * a crash could undo. Responses are released oldest first. Tick thread only, apart from {@link #isAwaited}.
 */
final class Unsaved {
    private static final Refusal NOT_SAVED = Refusal.unavailable(
            "The server cannot save at the moment. This took effect, but is lost if the server stops before it can.");

    private record Waiting(long tick, Answer answer, Consumer<Answer> taker) {}

    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private volatile boolean awaited;

    /** Passes a response from this tick to its recipient at once, or queues it if it must wait for the save. */
    void deliver(long tick, Answer answer, Consumer<Answer> taker) {
        if (answer.awaitsSave()) {
            waiting.add(new Waiting(tick, answer, taker));
            awaited = true;
        } else {
            taker.accept(answer);
        }
    }

    /**
     * Delivers the responses whose ticks have been saved. If saving is failing, delivers a refusal in place of each
     * remaining response.
     */
    void settle(long savedTick, boolean diskFails) {
        while (!waiting.isEmpty() && (diskFails || waiting.element().tick <= savedTick)) {
            Waiting next = waiting.remove();
            next.taker.accept(next.tick <= savedTick ? next.answer : refused(next.answer));
        }
        awaited = !waiting.isEmpty();
    }

    /**
     * Returns whether any response is waiting, in which case a finished write should wake the tick thread. Any thread
     * may call this.
     */
    boolean isAwaited() {
        return awaited;
    }

    private static Answer refused(Answer answer) {
        return new Answer(answer.session(), answer.requestId(), answer.toBatch(), NOT_SAVED, List.of(), false);
    }
}
