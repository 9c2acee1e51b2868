package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Trace;
import java.util.ArrayDeque;
import java.util.List;

/**
 * The latest changes of goal in one space, for the console's {@code trace} command. The creatures share one log, so
 * that its memory does not grow with their number.
 */
final class GoalChangeLog {
    private static final int MAX_CHANGES = 4096;

    private record Change(long tick, long creature, String goal) implements Trace.Decision {
        @Override
        public String describe() {
            return "goal is now " + goal;
        }
    }

    private final ArrayDeque<Change> changes = new ArrayDeque<>(1);

    /** Records that a creature has started a goal. The text names the goal and its target. */
    void add(long tick, long creature, String goal) {
        if (changes.size() == MAX_CHANGES) {
            changes.remove();
        }
        changes.add(new Change(tick, creature, goal));
    }

    /** Returns one creature's latest changes, oldest first. */
    List<Trace.Entry> of(long creature) {
        return changes.stream()
                .filter(change -> change.creature() == creature)
                .map(change -> new Trace.Entry(change.tick(), change))
                .toList();
    }
}
