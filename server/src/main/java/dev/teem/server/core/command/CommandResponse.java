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
 */
public record CommandResponse(
        long session,
        int requestId,
        boolean forBatch,
        @Nullable Refusal refusal,
        List<Result> results,
        boolean awaitsSave) {}
