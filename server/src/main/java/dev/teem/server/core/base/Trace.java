package dev.teem.server.core.base;

import java.util.ArrayDeque;
import java.util.List;

/** The 32 newest decisions of one spawner, director, building or claim holder. */
public final class Trace {
    public static final int KEPT = 32;

    /** A decision is put into words only when somebody asks, so it must hold only values that do not change. */
    public interface Decision {
        String describe();
    }

    /** A decision and when it was made. */
    public record Entry(long tick, Decision decision) {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>(1);

    public void add(long tick, Decision decision) {
        if (entries.size() == KEPT) {
            entries.remove();
        }
        entries.add(new Entry(tick, decision));
    }

    /** Oldest first. */
    public List<Entry> entries() {
        return List.copyOf(entries);
    }
}
