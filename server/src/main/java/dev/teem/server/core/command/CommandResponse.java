package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The response to a player's request or to a batch of commands from a host (the studio's game logic).
 *
 * @param session the connection or console command to answer
 * @param requestId the sender's id for the request or batch
 * @param refusal why the request, or the batch as a whole, failed; null if it did not
 * @param results one result for each command, if this answers a batch that ran
 * @param awaitsSave whether the response must be held back until this tick is on disk
 * @param replayed whether the batch did not run because its key was known, and the results are the first batch's
 * @param remainder on a node of a cluster, the part of the batch that must run elsewhere; null if there is none. For a
 *     batch with a {@link BatchRoute}, the results are those of this piece. With a key they are empty, until the last piece
 *     has them all.
 */
public record CommandResponse(
        long session,
        int requestId,
        boolean forBatch,
        @Nullable Refusal refusal,
        List<Result> results,
        boolean awaitsSave,
        boolean replayed,
        @Nullable BatchRemainder remainder) {
    /** Creates a response that leaves nothing to run. */
    public CommandResponse(
            long session,
            int requestId,
            boolean forBatch,
            @Nullable Refusal refusal,
            List<Result> results,
            boolean awaitsSave,
            boolean replayed) {
        this(session, requestId, forBatch, refusal, results, awaitsSave, replayed, null);
    }

    /** Creates a response that is not replayed. */
    public CommandResponse(
            long session,
            int requestId,
            boolean forBatch,
            @Nullable Refusal refusal,
            List<Result> results,
            boolean awaitsSave) {
        this(session, requestId, forBatch, refusal, results, awaitsSave, false);
    }

    /** Returns a response that has no results and waits for no save. Without a refusal, it reports a success. */
    public static CommandResponse immediate(long session, int requestId, boolean forBatch, @Nullable Refusal refusal) {
        return new CommandResponse(session, requestId, forBatch, refusal, List.of(), false);
    }
}
