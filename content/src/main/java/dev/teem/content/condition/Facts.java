package dev.teem.content.condition;

import java.util.HashMap;
import java.util.Map;

/**
 * Caches the facts about one cell, such as its light level, while spawn conditions are tested against it. Each fact is
 * measured only once, when a condition first asks for it.
 */
public final class Facts {
    private final Vicinity vicinity;
    private final Map<Object, Object> measured = new HashMap<>();

    private int atomsTested;

    public Facts(Vicinity vicinity) {
        this.vicinity = vicinity;
    }

    /**
     * Returns how many leaf conditions have been tested, so that the caller can charge a long condition to its budget.
     */
    public int atomsTested() {
        return atomsTested;
    }

    @SuppressWarnings("unchecked") // The conditions on one fact share a class.
    <V> V of(Atom<V> atom) {
        atomsTested++;
        return (V) measured.computeIfAbsent(atom.fact(), fact -> atom.measure(vicinity));
    }
}
