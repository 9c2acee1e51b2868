package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathSearch;
import java.util.function.Consumer;

/**
 * Divides a tick's search budget among one space's path searches, for either ordinary or large bodies. Urgent searches
 * go first, but leisurely searches are never starved.
 */
final class PathScheduler {
    /** After this many ticks without any budget, leisurely searches go first for one tick. */
    private static final int MAX_TICKS_PASSED_OVER = 7;

    private final BudgetShare budget;
    private final PathRequestQueue urgent;
    private final PathRequestQueue leisurely;
    private int ticksPassedOver;

    PathScheduler(Clock clock, Budget budget, SearchMemory urgentMemory, SearchMemory leisurelyMemory) {
        this.budget = new BudgetShare(budget);
        urgent = new PathRequestQueue(clock, urgentMemory);
        leisurely = new PathRequestQueue(clock, leisurelyMemory);
    }

    void add(PathSearch search) {
        queueOf(search).add(search);
    }

    void remove(PathSearch search) {
        queueOf(search).remove(search);
    }

    /** Advances the searches as far as the budget goes, and returns the nodes spent. */
    int runSearches(Consumer<PathSearch> ended) {
        boolean hasUrgent = urgent.resumeLoaded();
        boolean hasLeisurely = leisurely.resumeLoaded();
        if (!(hasUrgent || hasLeisurely) || !budget.tryBegin()) {
            return 0;
        }
        int spent = ticksPassedOver < MAX_TICKS_PASSED_OVER ? urgent.runSearches(budget, ended) : 0;
        ticksPassedOver = hasLeisurely && !budget.tryBegin() ? ticksPassedOver + 1 : 0;
        spent += leisurely.runSearches(budget, ended);
        return spent + urgent.runSearches(budget, ended);
    }

    private PathRequestQueue queueOf(PathSearch search) {
        return search.pathTarget().priority() == PathPriority.URGENT ? urgent : leisurely;
    }
}
