package dev.teem.server.core.population.spawn;

import dev.teem.content.Box;

/**
 * A fixed part of a space in which creatures spawn. A player whose subscription touches any of the area counts as able
 * to look at all of it.
 */
public interface SpawnArea {
    /** Returns the bounding box of the area's cells. */
    Box shape();
}
