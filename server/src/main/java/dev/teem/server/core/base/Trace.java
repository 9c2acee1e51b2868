package dev.teem.server.core.base;

import java.util.ArrayDeque;
import java.util.List;

/**
 * Keeps the 32 latest decisions of one spawner, director (a sender of waves) or building, or about one entity's
 * reservations, for the console to show.
 */
public final class Trace {
    public static final int MAX_ENTRIES = 32;

    /** One decision. Its text is built only on demand, so it must hold only immutable values. */
    public interface Decision {
        String describe();
    }

    /** A decision and when it was made. */
    public record Entry(long tick, Decision decision) {}

    private final ArrayDeque<Entry> entries = new ArrayDeque<>(1);

    public void add(long tick, Decision decision) {
        if (entries.size() == MAX_ENTRIES) {
            entries.remove();
        }
        entries.add(new Entry(tick, decision));
    }

    /** Returns the entries, oldest first. */
    public List<Entry> entries() {
        return List.copyOf(entries);
    }
}
