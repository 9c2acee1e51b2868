package dev.teem.server.core.geometry;

import dev.teem.content.Box;

/**
 * Brings areas of one space's terrain into memory, and tells which areas are there (resident). Loading happens off the
 * tick thread, so a caller asks for an area and looks again on a later tick. An area that nobody asks for may be
 * unloaded.
 */
public interface TerrainLoader {
    /**
     * Requests an area, marks it as in use, and returns whether all of it is resident. A request can be rejected or
     * cancelled, so a caller that is waiting must repeat it every second.
     */
    boolean requestLoad(Box area);

    /** Like {@link #requestLoad}, for ground that a player is waiting to stand on. Such loads go before all others. */
    boolean requestLoadForPlayer(Box area);

    /** Returns the work of requesting an area, as the number of separately loaded pieces of terrain that it covers. */
    int requestCost(Box area);

    boolean isResident(Box area);

    /**
     * Returns whether part of an area is missing and the server can load it. Terrain that only a host can supply does
     * not count, because it may never come.
     */
    boolean awaitsLoad(Box area);

    /**
     * Returns a number that changes whenever the terrain does, so that a cached answer can be recognized as stale. No
     * other terrain of the running world ever has the same number.
     */
    long revision();
}
