package dev.teem.server.core.geometry;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;

/**
 * Describes the surroundings of a cell, for the conditions of spawn rules. It never requests terrain, and terrain that
 * is not in memory reads as air.
 */
public interface CellEnvironment {
    /** Returns the kind of block that fills a cell. */
    Block blockAt(Cell cell);

    String biomeAt(Cell cell);

    /** Returns whether there is nothing opaque above a cell. */
    boolean isUnderSky(Cell cell);

    /** Returns a cell's light level, from 0 to 15. */
    int lightAt(Cell cell);

    /**
     * Returns the area from which a light source could raise a cell's light above {@code level}. A light level is only
     * certain when that area is in memory.
     */
    Box lightSourceRange(Cell cell, int level);

    /** Returns the work that {@link #lightAt} has done so far, in the reads that {@link WorkMeter} defines. */
    long lightReads();
}
