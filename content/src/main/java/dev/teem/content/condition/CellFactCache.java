package dev.teem.content.condition;

import java.util.HashMap;
import java.util.Map;

/**
 * Caches the facts about one cell, such as its light level, while spawn conditions are tested against it. Each fact is
 * measured only once, when a condition first asks for it.
 */
public final class CellFactCache {
    private final ConditionContext context;
    private final Map<Object, Object> measured = new HashMap<>();

    private int leavesTested;

    public CellFactCache(ConditionContext context) {
        this.context = context;
    }

    /**
     * Returns how many leaf conditions have been tested, so that the caller can charge a long condition to its budget.
     */
    public int leavesTested() {
        return leavesTested;
    }

    @SuppressWarnings("unchecked") // The conditions on one fact share a class.
    <V> V valueFor(LeafCondition<V> leaf) {
        leavesTested++;
        return (V) measured.computeIfAbsent(leaf.factKey(), fact -> leaf.measure(context));
    }
}
