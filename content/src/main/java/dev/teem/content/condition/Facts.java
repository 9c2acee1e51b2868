package dev.teem.content.condition;

import java.util.HashMap;
import java.util.Map;

/** What is known of one cell. A fact is measured when an atom first asks for it, and never again. */
public final class Facts {
    private final Vicinity vicinity;
    private final Map<Object, Object> measured = new HashMap<>();

    private int atomsTested;

    public Facts(Vicinity vicinity) {
        this.vicinity = vicinity;
    }

    /** Returns how many times an atom has asked for its fact, so that a long condition can be charged for. */
    public int atomsTested() {
        return atomsTested;
    }

    @SuppressWarnings("unchecked") // The atoms of one fact share a class.
    <V> V of(Atom<V> atom) {
        atomsTested++;
        return (V) measured.computeIfAbsent(atom.fact(), fact -> atom.measure(vicinity));
    }
}
