package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request or a batch.
 *
 * @param refusal why a request, or a batch as a whole, failed
 * @param results one for each command of a batch that ran
 * @param awaitsSave whether it must wait until this tick is on disk
 */
public record Answer(
        long session,
        int requestId,
        boolean toBatch,
        @Nullable Refusal refusal,
        List<Result> results,
        boolean awaitsSave) {}
