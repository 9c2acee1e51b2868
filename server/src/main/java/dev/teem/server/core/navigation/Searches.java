package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import java.util.function.Consumer;

/**
 * Divides a tick's search budget among one space's path searches, for either ordinary or large bodies. Urgent searches
 * go first, but leisurely searches are never starved.
 */
final class Searches {
    /** After this many ticks without any budget, leisurely searches go first for one tick. */
    private static final int MAX_TICKS_PASSED_OVER = 7;

    private final BudgetShare budget;
    private final Lane urgent;
    private final Lane leisurely;
    private int ticksPassedOver;

    Searches(Clock clock, Budget budget, SearchMemory urgentMemory, SearchMemory leisurelyMemory) {
        this.budget = new BudgetShare(budget);
        urgent = new Lane(clock, urgentMemory);
        leisurely = new Lane(clock, leisurelyMemory);
    }

    void add(Search search) {
        laneOf(search).add(search);
    }

    void remove(Search search) {
        laneOf(search).remove(search);
    }

    /** Advances the searches as far as the budget goes, and returns the nodes spent. */
    int serve(Consumer<Search> ended) {
        boolean urgentWait = urgent.wake();
        boolean leisurelyWait = leisurely.wake();
        if (!(urgentWait || leisurelyWait) || !budget.tryBegin()) {
            return 0;
        }
        int spent = ticksPassedOver < MAX_TICKS_PASSED_OVER ? urgent.serve(budget, ended) : 0;
        ticksPassedOver = leisurelyWait && !budget.tryBegin() ? ticksPassedOver + 1 : 0;
        spent += leisurely.serve(budget, ended);
        return spent + urgent.serve(budget, ended);
    }

    private Lane laneOf(Search search) {
        return search.goal().urgency() == Urgency.URGENT ? urgent : leisurely;
    }
}
