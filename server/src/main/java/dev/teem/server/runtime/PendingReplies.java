package dev.teem.server.runtime;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.CommandResponse;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/**
 * Holds back responses until the tick that produced them has been saved, so that a client is not told of a change that
 * a crash could undo. Responses are released oldest first. Tick thread only, apart from {@link #hasPending}.
 */
final class PendingReplies {
    private static final Refusal NOT_SAVED = Refusal.unavailable(
            "The server cannot save at the moment. This took effect, but is lost if the server stops before it can.");

    private record PendingReply(long tick, CommandResponse response, Consumer<CommandResponse> recipient) {}

    private final ArrayDeque<PendingReply> waiting = new ArrayDeque<>();
    private volatile boolean anyPending;

    /** Passes a response from this tick to its recipient at once, or queues it if it must wait for the save. */
    void deliver(long tick, CommandResponse response, Consumer<CommandResponse> recipient) {
        if (response.awaitsSave()) {
            waiting.add(new PendingReply(tick, response, recipient));
            anyPending = true;
        } else {
            recipient.accept(response);
        }
    }

    /**
     * Delivers the responses whose ticks have been saved. If saving is failing, delivers a refusal in place of each
     * remaining response.
     */
    void releaseCommitted(long savedTick, boolean diskFails) {
        while (!waiting.isEmpty() && (diskFails || waiting.element().tick <= savedTick)) {
            PendingReply next = waiting.remove();
            next.recipient.accept(next.tick <= savedTick ? next.response : refused(next.response));
        }
        anyPending = !waiting.isEmpty();
    }

    /**
     * Returns whether any response is waiting, in which case a finished write should wake the tick thread. Any thread
     * may call this.
     */
    boolean hasPending() {
        return anyPending;
    }

    private static CommandResponse refused(CommandResponse response) {
        return CommandResponse.immediate(response.session(), response.requestId(), response.forBatch(), NOT_SAVED);
    }
}
