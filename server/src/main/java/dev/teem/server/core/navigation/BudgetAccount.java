package dev.teem.server.core.navigation;

import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.geometry.WorkMeter;

/**
 * Measures the work of one queue, such as a space's behavior updates, and charges it to the routine budgets in
 * {@link PathBudgets}. A piece of work costs one node, plus one for every {@link WorkMeter#READS_PER_UNIT} terrain
 * reads. Pieces may nest, and no read is charged twice.
 */
public final class BudgetAccount {
    private final WorkMeter work;
    private final BudgetShare ordinary;
    private final BudgetShare costly;

    BudgetAccount(WorkMeter work, PathBudgets budgets) {
        this.work = work;
        ordinary = new BudgetShare(budgets.routine);
        costly = new BudgetShare(budgets.costlyRoutine);
    }

    /** Returns whether a piece of work that is waiting may begin on this tick. */
    public boolean tryBegin(boolean isCostly) {
        return (isCostly ? costly : ordinary).tryBegin();
    }

    /** Returns the mark to pass to {@link #charge} when the work is done. */
    public long mark() {
        return work.unchargedReads();
    }

    /** Charges the work done since a mark, and returns its cost in nodes. */
    public int charge(boolean isCostly, long mark) {
        int nodes = 1 + work.takeUnitsSince(mark);
        (isCostly ? costly : ordinary).spend(nodes);
        return nodes;
    }
}
