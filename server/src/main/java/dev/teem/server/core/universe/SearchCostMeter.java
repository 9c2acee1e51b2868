package dev.teem.server.core.universe;

import dev.teem.server.core.base.Budget;

/**
 * Counts the tests that are made in searching for the orbital system of a new holding (a player's settlement), and
 * charges each test to the tick's budget.
 */
final class SearchCostMeter {
    private final Budget budget;
    private long cells;
    private long footprints;

    SearchCostMeter(Budget budget) {
        this.budget = budget;
    }

    boolean hasLeft() {
        return budget.hasLeft();
    }

    /** Charges for testing one system cell, either for the presence of a system or for its holdings. */
    void chargeCellTest() {
        cells++;
        budget.spend(1);
    }

    /** Charges for testing one galaxy, sector or index node against the ring. */
    void chargeFootprintTest() {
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
