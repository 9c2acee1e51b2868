package dev.teem.server.core.geometry;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.MovementSettings;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import java.util.List;
import java.util.function.Supplier;

/**
 * Finds the places where creatures can spawn and players can land. Only terrain that is in memory is considered, and
 * none is requested.
 */
public interface SpawnLocator {
    /** Whether the terrain lets a creature spawn at a position, and if not, why. */
    enum Fit {
        FITS,

        /** There is no dry, solid ground with room for the body. */
        NO_GROUND,

        /** The body would not be wholly in swimmable liquid. */
        NO_LIQUID,

        /** The body would not be in open air, within its altitude over the ground. */
        NO_AIR,

        /** The body would be on a block that is not walkable, or in or on a block that the creature avoids. */
        FORBIDDEN_BLOCK,
        /** No path joins the position to a player. */
        UNREACHABLE,
        /** The answer depends on terrain that has been requested, and is not in memory yet. */
        LOADING
    }

    /**
     * Picks a random candidate for a spawn from a stack, which is a vertical run of cells at one x and z. The
     * candidates are the floors for a walker, the cells of swimmable liquid for a swimmer, both for an amphibian, and
     * the cells of air within its altitude for a flier. Returns the stack's lowest cell if it has no candidate. The
     * work counts in the space's {@link WorkMeter}.
     */
    Cell pickSpawnCell(BodySize size, MovementSettings movement, Box stack, SeededRandom random);

    /** Returns where the feet of a creature that spawns in a cell are placed. */
    Position feetIn(MovementSettings movement, Cell cell);

    /** Tests a position, in terrain that is in memory, for a spawn. The work counts in the space's {@link WorkMeter}. */
    Fit testSpawn(BodySize size, MovementSettings movement, Position feet);

    /**
     * Tests whether a path joins a position that has passed {@link #testSpawn} to one of some players, who are listed
     * nearest first. Unlike the other methods, it may request terrain. The work counts in the space's {@link WorkMeter}.
     */
    Fit testReach(BodySize size, MovementSettings movement, Position feet, Supplier<List<Position>> players);

    /**
     * Returns the ground under a creature whose feet are in a cell: the first solid block below it, which for a swimmer
     * is the bed of the water. For a flier, the surface of a liquid is ground too. Returns air if there is no ground.
     */
    Block groundUnder(MovementSettings movement, Cell cell);

    /** Returns a point on each floor at the x and z of a cell, highest first. A body need not fit there. */
    List<Position> floorsAt(int cellX, int cellZ);
}
