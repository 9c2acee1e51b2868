package dev.teem.server.core.geometry.path;

import org.jspecify.annotations.Nullable;

/**
 * One search for a path. It advances in small steps, so that it can be spread over ticks under a budget. It starts
 * from wherever the body is at the first step.
 */
public interface PathSearch {
    /** How long a search waits for missing terrain. After that it treats all missing terrain as blocked. */
    int TERRAIN_TIMEOUT_SECONDS = 10;

    /** How far a search has come. The last three states are final. */
    enum State {
        RUNNING,
        AWAITING_TERRAIN,
        FOUND,
        /** A path was found, but the body has moved or the terrain has changed since. */
        OUTDATED,
        IMPOSSIBLE
    }

    PathTarget pathTarget();

    State state();

    /** Returns the route, or null unless the state is {@link State#FOUND}. */
    @Nullable
    Route route();

    /** Returns whether the route only leads to the nearest reachable point. See {@link PathTarget#orNearest}. */
    boolean endsShort();

    /** Takes one step of a running search, and returns its cost in nodes, which is at least 1. */
    int step();

    /**
     * Changes the target but keeps the progress made, so that a search for a moving target does not restart forever.
     */
    void retarget(PathTarget moved);

    /** Frees the search's memory. The next step starts from the beginning. */
    void reset();

    /** Tells the search which areas of the terrain have changed, so that it returns no route that is now blocked. */
    void onEdits(EditTree edits);

    /** Marks the explored terrain as in use, so that it is not unloaded before the path is found. */
    void keepTerrainLoaded();

    /** Returns the tick on which the search last began to wait for terrain. */
    long waitingSinceTick();

    /**
     * Ends the wait for terrain if the terrain has loaded or the wait has timed out. Returns whether the search can
     * run.
     */
    boolean tryResume();
}
