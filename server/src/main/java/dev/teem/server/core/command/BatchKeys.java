package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.TickQueue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers each keyed batch's results for an hour of world time, restarts included. */
public final class BatchKeys {
    private static final int KEPT_SECONDS = 3600;

    private final Clock clock;
    private final Journal journal;
    private final Map<String, SavedBatch> byKey = new HashMap<>();
    private final TickQueue<SavedBatch> expiries = new TickQueue<>();

    BatchKeys(Clock clock, Journal journal) {
        this.clock = clock;
        this.journal = journal;
    }

    public void restore(SavedBatch batch) {
        byKey.put(batch.key(), batch);
        expiries.add(batch.tick() + clock.seconds(KEPT_SECONDS), batch);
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
            journal.erase(batch);
        }
    }
}
