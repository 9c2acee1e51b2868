package dev.teem.server.core.voxel;

import static dev.teem.server.core.terrain.BlockFlag.SOLID;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;

/**
 * The rules for stepping up and down, shared by straight walks and A*. It tracks the height of a body's feet as the
 * rectangle of cells under the body changes. The body may climb one block when the rectangle grows and drop up to three
 * when it shrinks, and it never enters a new hazard (see {@link TraversalRules}). Liquid or a climbable block that holds the body counts as a floor.
 */
final class StepRules {
    static final int MAX_DROP_BLOCKS = 3;

    /** The deepest drop that a body can climb back up. */
    static final int REVERSIBLE_DROP_BLOCKS = 1;

    private final VoxelCollision collision;
    private final TraversalRules rules;
    private final int maxDropBlocks;
    final int cellsTall;
    private int y;
    private int hazards;

    StepRules(VoxelCollision collision, TraversalRules rules, int maxDropBlocks) {
        this.rules = rules;
        this.maxDropBlocks = maxDropBlocks;
        this.collision = collision;
        this.cellsTall = cellsTall(rules.body.size());
    }

    /** The fewest cells that a body covers along y. */
    static int cellsTall(BodySize size) {
        return Math.floorDiv(size.height() + Position.BLOCK - 1, Position.BLOCK);
    }

    /** The fewest cells that a body covers along x or z. */
    static int cellsAcross(BodySize size) {
        return Math.floorDiv(2 * size.halfWidth() + Position.BLOCK - 1, Position.BLOCK);
    }

    /** Returns the y of the cell that the feet are in. */
    int y() {
        return y;
    }

    void begin(int minX, int minZ, int maxX, int maxZ, int feetY) {
        y = feetY;
        hazards = rules.hazardsIn(minX, y, minZ, maxX, y + cellsTall - 1, maxZ);
    }

    /**
     * Grows the body's footprint to a larger rectangle, climbing one block if needed. Returns false if a wall or a hazard
     * is in the way.
     */
    boolean tryExpand(int minX, int minZ, int maxX, int maxZ) {
        if (!hasRoom(minX, minZ, maxX, maxZ, y)) {
            y++;
            if (!hasRoom(minX, minZ, maxX, maxZ, y)) {
                return false;
            }
        }
        return tryEnter(minX, minZ, maxX, maxZ, y);
    }

    /**
     * Shrinks the body's footprint to a smaller rectangle, dropping to the floor if needed. Returns false if the drop
     * is too deep, or takes the body into a hazard.
     */
    boolean tryShrink(int minX, int minZ, int maxX, int maxZ) {
        int from = y;
        while (!hasFloor(minX, minZ, maxX, maxZ, y)) {
            if (from - --y > maxDropBlocks) {
                return false;
            }
        }
        return (y == from && hazards == TraversalRules.NO_HAZARD) || tryEnter(minX, minZ, maxX, maxZ, from);
    }

    boolean hasRoom(int minX, int minZ, int maxX, int maxZ, int feetY) {
        return !collision.anyCellHas(SOLID, minX, feetY, minZ, maxX, feetY + cellsTall - 1, maxZ);
    }

    boolean hasFloor(int minX, int minZ, int maxX, int maxZ, int feetY) {
        return collision.anyCellHas(SOLID, minX, feetY - 1, minZ, maxX, feetY - 1, maxZ)
                || rules.isHeld(minX, minZ, maxX, maxZ, feetY);
    }

    private boolean tryEnter(int minX, int minZ, int maxX, int maxZ, int highestFeetY) {
        int before = hazards;
        hazards = rules.hazardsIn(minX, y, minZ, maxX, highestFeetY + cellsTall - 1, maxZ);
        return TraversalRules.mayMove(before, hazards);
    }
}
