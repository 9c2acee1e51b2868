package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.TickQueue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers each keyed batch's results for an hour of world time, restarts included. */
public final class BatchKeys {
    private static final int KEPT_SECONDS = 3600;
    private static final int MOST_KEYS = 500_000;
    private static final int MOST_RESULTS = 5_000_000;

    private final Clock clock;
    private final Journal journal;
    private final Map<String, SavedBatch> byKey = new HashMap<>();
    private final TickQueue<SavedBatch> expiries = new TickQueue<>();
    private long resultsKept;

    BatchKeys(Clock clock, Journal journal) {
        this.clock = clock;
        this.journal = journal;
    }

    public void restore(SavedBatch batch) {
        byKey.put(batch.key(), batch);
        resultsKept += batch.results().size();
        expiries.add(batch.tick() + clock.seconds(KEPT_SECONDS), batch);
    }

    /** Why no new key can be taken now, or null. Forgetting an old one early would make its retry unsafe. */
    @Nullable
    Refusal refusalOfNewKey() {
        return byKey.size() < MOST_KEYS && resultsKept < MOST_RESULTS
                ? journal.refusalToSave()
                : Refusal.limit("Within an hour, batches with a key are limited to " + MOST_KEYS
                        + ", and their commands to " + MOST_RESULTS + ".");
    }

    void remember(String key, List<Result> results) {
        var batch = new SavedBatch(key, clock.now(), results);
        restore(batch);
        journal.put(batch);
    }

    @Nullable
    SavedBatch find(String key) {
        return byKey.get(key);
    }

    void expire() {
        for (SavedBatch batch; (batch = expiries.poll(clock.now())) != null; ) {
            byKey.remove(batch.key());
            resultsKept -= batch.results().size();
            journal.erase(batch);
        }
    }
}
