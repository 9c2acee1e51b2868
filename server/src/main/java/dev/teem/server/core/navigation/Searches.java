package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import java.util.function.Consumer;

/** Shares the budget among a space's searches: the urgent first, but never so that the leisurely wait for good. */
final class Searches {
    /** After so many ticks without a share, the leisurely go first for one. */
    private static final int MOST_TICKS_PASSED_OVER = 7;

    private final Budget budget;
    private final Lane urgent;
    private final Lane leisurely;
    private int ticksPassedOver;

    Searches(Clock clock, Budget budget) {
        this.budget = budget;
        urgent = new Lane(clock);
        leisurely = new Lane(clock);
    }

    void add(Search search) {
        laneOf(search).add(search);
    }

    void remove(Search search) {
        laneOf(search).remove(search);
    }

    void serve(Consumer<Search> ended) {
        urgent.wake();
        boolean leisurelyWait = leisurely.wake();
        if (!budget.hasLeft()) {
            return;
        }
        if (ticksPassedOver < MOST_TICKS_PASSED_OVER) {
            urgent.serve(budget, ended);
        }
        ticksPassedOver = leisurelyWait && !budget.hasLeft() ? ticksPassedOver + 1 : 0;
        leisurely.serve(budget, ended);
        urgent.serve(budget, ended);
    }

    private Lane laneOf(Search search) {
        return search.goal().urgency() == Urgency.URGENT ? urgent : leisurely;
    }
}
