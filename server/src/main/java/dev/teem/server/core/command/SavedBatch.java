package dev.teem.server.core.command;

import dev.teem.server.core.base.SavedRecord;
import java.util.List;

/** The saved results of a batch that had a key, and the tick on which it ran. They are used to answer retries. */
public record SavedBatch(String key, long tick, List<Result> results) implements SavedRecord {}
