package dev.teem.server.core.universe;

import dev.teem.server.core.base.Budget;

/** Counts what searches test, and charges it to the tick's budget. */
final class Work {
    private final Budget budget;
    private long cells;
    private long footprints;

    Work(Budget budget) {
        this.budget = budget;
    }

    boolean hasLeft() {
        return budget.hasLeft();
    }

    /** One system cell was tested, for a system or for its holdings. */
    void testCell() {
        cells++;
        budget.spend(1);
    }

    /** One galaxy, sector or node of an index was tested against the ring. */
    void testFootprint() {
        footprints++;
        budget.spend(1);
    }

    long cells() {
        return cells;
    }

    long footprints() {
        return footprints;
    }
}
