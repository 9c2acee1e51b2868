package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.Position;

/** Finds routes across one space's terrain. It moves nothing and keeps no budget; the {@code Navigator} does both. */
public interface Pathfinder {
    /**
     * Returns whether a route can start at a position where the body fits, on terrain that is in memory. A walker that
     * is in the middle of a step can start, but one that has far to fall cannot.
     */
    boolean canStartAt(Body body, Position feet);

    /** Returns a planner for one walk. This is called for every walk, so it must be cheap. */
    RoutePlanner plannerFor(Body body, Leash leash);
}
