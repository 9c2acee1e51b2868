package dev.teem.server.core.player;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.space.Space;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.ArrayDeque;

/**
 * Runs the searches for places where players can stand. Long searches take turns under a budget. A finished search is
 * remembered until its space's terrain is edited, so asking for the same cell again costs nothing.
 */
final class LandingSearches {
    /** How many x, z positions and floors one tick examines, for all searches together. */
    static final int CELLS_PER_TICK = 8192;

    /** Beyond this many cached searches, those that nobody waits for are dropped, least recently requested first. */
    private static final int MAX_REMEMBERED = 1024;

    /**
     * Holds the space's name instead of the {@link Space}, so that a cached search does not keep an unloaded space in
     * memory.
     */
    private record Key(String space, Cell cell) {}

    private record Turn(Space space, LandingSearch search) {}

    private final Clock clock;
    private final Budget budget = new Budget(CELLS_PER_TICK);
    private final Object2ObjectLinkedOpenHashMap<Key, LandingSearch> searches = new Object2ObjectLinkedOpenHashMap<>();
    private final ArrayDeque<Turn> unfinished = new ArrayDeque<>();

    LandingSearches(Clock clock) {
        this.clock = clock;
    }

    /**
     * Returns the search around a cell, starting one if necessary. Call this again on every tick until the search is
     * done.
     */
    LandingSearch searchAround(Space space, Cell cell) {
        var key = new Key(space.name(), cell);
        long revision = space.systems().terrainQueries().loader().revision();
        var search = searches.getAndMoveToLast(key);
        if (search == null || (search.revision != revision && !isInProgress(search))) {
            search = new LandingSearch(cell, revision);
            searches.put(key, search);
        }
        search.lastRequestedTick = clock.now();
        while (!search.isDone()
                && search.ringsExamined() < LandingSearch.IMMEDIATE_RINGS
                && search.examineRing(space, budget)) {}
        if (!search.isDone() && !search.isQueued) {
            search.isQueued = true;
            unfinished.add(new Turn(space, search));
        }
        return search;
    }

    /**
     * Returns whether a search is still running, or has just finished in this tick. A terrain edit does not restart
     * such a search, because a player who keeps building could otherwise stall it forever.
     */
    private boolean isInProgress(LandingSearch search) {
        return search.isDone() ? search.lastTurnTick == clock.now() : wasJustRequested(search);
    }

    /** Drops a cached result that a terrain edit has made wrong. */
    void invalidate(Space space, Cell cell) {
        searches.remove(new Key(space.name(), cell));
    }

    private boolean wasJustRequested(LandingSearch search) {
        return search.lastRequestedTick >= clock.now() - 1;
    }

    /** Gives the unfinished searches their turns, one ring at a time. */
    void advance() {
        budget.refill(CELLS_PER_TICK);
        int waitingInARow = 0;
        while (budget.hasLeft() && waitingInARow < unfinished.size()) {
            var turn = unfinished.remove();
            var search = turn.search;
            if (search.isDone() || !wasJustRequested(search) || !turn.space.isLoaded()) {
                search.isQueued = false;
            } else {
                search.lastTurnTick = clock.now();
                waitingInARow = search.examineRing(turn.space, budget) ? 0 : waitingInARow + 1;
                unfinished.add(turn);
            }
        }
        while (searches.size() > MAX_REMEMBERED
                && !wasJustRequested(searches.values().iterator().next())) {
            searches.removeFirst();
        }
    }

    Budget budget() {
        return budget;
    }
}
