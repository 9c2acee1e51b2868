package dev.teem.server.core.base;

/**
 * One queue's access to a {@link Budget} that many queues share. Half of each tick's budget is reserved, in equal parts,
 * for the queues that were refused on the tick before. A busy queue therefore delays another by one tick, and a queue
 * that is alone gets the whole budget.
 */
public final class BudgetShare {
    private final Budget budget;
    private long askedRound = Long.MIN_VALUE;
    private long refusedRound = Long.MIN_VALUE;

    public BudgetShare(Budget budget) {
        this.budget = budget;
    }

    /** Returns whether work may begin now. Ask only when work is waiting, because a refusal reserves budget. */
    public boolean tryBegin() {
        if (askedRound != budget.round) {
            askedRound = budget.round;
            if (refusedRound == budget.round - 1) {
                budget.reserved -= budget.reservedPerShare;
            }
        }
        if (budget.left() > budget.reserved) {
            return true;
        }
        if (refusedRound != budget.round) {
            refusedRound = budget.round;
            budget.sharesRefused++;
        }
        return false;
    }

    public void spend(int work) {
        budget.spend(work);
    }
}
