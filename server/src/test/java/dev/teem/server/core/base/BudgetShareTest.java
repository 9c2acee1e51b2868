package dev.teem.server.core.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BudgetShareTest {
    private final Budget budget = new Budget(100);
    private final BudgetShare busy = new BudgetShare(budget);
    private final BudgetShare other = new BudgetShare(budget);

    private static int work(BudgetShare share, int wanted) {
        int done = 0;
        for (; done < wanted && share.tryBegin(); done++) {
            share.spend(1);
        }
        return done;
    }

    @Test
    void aQueueThatIsAloneGetsTheWholeBudget() {
        for (int tick = 0; tick < 3; tick++) {
            budget.refill(100);
            assertThat(work(busy, 1000)).isEqualTo(100);
        }
    }

    @Test
    void aBusyQueueThatAlwaysGoesFirstDelaysAnotherByOneTick() {
        work(busy, 1000);
        assertThat(work(other, 1000)).isZero();

        for (int tick = 0; tick < 3; tick++) {
            budget.refill(100);
            assertThat(work(busy, 1000)).isEqualTo(75);
            assertThat(work(other, 1000)).isEqualTo(25);
        }
    }
}
