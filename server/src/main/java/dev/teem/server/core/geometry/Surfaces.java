package dev.teem.server.core.geometry;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.path.Body;
import java.util.List;

/**
 * Finds the places where creatures can spawn and players can land. Only terrain that is in memory is considered, and
 * none is requested.
 */
public interface Surfaces {
    /**
     * Picks a random candidate for a spawn from a stack, which is a vertical run of cells at one x and z. Every floor
     * in the stack is equally likely. Returns the stack's lowest cell if it has no floor.
     */
    Cell pickSpawnCell(Body body, Box stack, SeededRandom random);

    /** Returns where the feet of a creature that spawns in a cell are placed. */
    Position feetIn(Cell cell);

    /**
     * Returns whether the terrain lets a body spawn at a position. The work counts in the space's {@link WorkMeter}.
     */
    boolean canSpawn(Body body, Position feet);

    /** Returns a point on each floor at the x and z of a cell, highest first. A body need not fit there. */
    List<Position> floorsAt(int cellX, int cellZ);
}
