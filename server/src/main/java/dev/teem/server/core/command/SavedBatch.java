package dev.teem.server.core.command;

import dev.teem.server.core.base.SavedRecord;
import java.util.List;

/**
 * The saved results of a batch of commands that had an idempotency key, and the tick on which it ran. If the batch is
 * sent again, it is answered with these results and does not run.
 */
public record SavedBatch(String key, long tick, List<Result> results) implements SavedRecord {}
