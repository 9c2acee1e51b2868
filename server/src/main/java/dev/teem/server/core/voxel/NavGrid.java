package dev.teem.server.core.voxel;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.terrain.Column;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * The pathfinding graph for one body, computed from the terrain on demand. A node is a position where the body
 * can stay, aligned to whole cells, stored as the lowest corner of those cells packed into a {@code long}. Edges are
 * single steps along x or z, and also straight up or down for a body that can swim, fly or climb.
 */
final class NavGrid {
    static final long NO_NODE = Long.MIN_VALUE;

    static final int HORIZONTAL_DIRECTIONS = 4;

    private static final int[] DX = {1, 0, -1, 0, 0, 0};
    private static final int[] DY = {0, 0, 0, 0, 1, -1};
    private static final int[] DZ = {0, 1, 0, -1, 0, 0};

    private final TraversalRules rules;
    private final StepRules stepRules;

    /** How many cells the body covers beyond the first. */
    private final int extraCells;

    private final int toCenter;

    NavGrid(VoxelCollision collision, TraversalRules rules) {
        this.rules = rules;
        var size = rules.body.size();
        stepRules = new StepRules(collision, rules, StepRules.MAX_DROP_BLOCKS);
        extraCells = StepRules.cellsAcross(size) - 1;
        toCenter = StepRules.cellsAcross(size) * Position.BLOCK / 2;
    }

    static long node(int x, int y, int z) {
        return (long) x << 38 | (z & 0x3FFFFFFL) << 12 | (y & 0xFFF);
    }

    static int x(long node) {
        return (int) (node >> 38);
    }

    static int y(long node) {
        return (int) node & 0xFFF;
    }

    static int z(long node) {
        return (int) (node << 26 >> 38);
    }

    Position center(long node) {
        return new Position(
                x(node) * Position.BLOCK + toCenter, y(node) * Position.BLOCK, z(node) * Position.BLOCK + toCenter);
    }

    /** Returns the node whose center is horizontally nearest to a point, whether or not a body can stand there. */
    long nearest(Position point) {
        int toCorner = toCenter - Position.BLOCK / 2;
        return node((point.x() - toCorner) >> 8, point.cellY(), (point.z() - toCorner) >> 8);
    }

    /** The one to four nodes whose centers are less than a block from a point along both x and z. */
    LongArrayList nodesAround(Position point) {
        var nodes = new LongArrayList(4);
        for (int x = (point.x() - toCenter) >> 8; x <= (point.x() - toCenter + 255) >> 8; x++) {
            for (int z = (point.z() - toCenter) >> 8; z <= (point.z() - toCenter + 255) >> 8; z++) {
                nodes.add(node(x, point.cellY(), z));
            }
        }
        return nodes;
    }

    /** Returns the horizontal area that a step from or to a node can touch. */
    Box neighborhood(long node) {
        return new Box(
                new Cell(x(node) - 1, 0, z(node) - 1), new Cell(x(node) + extraCells + 1, 0, z(node) + extraCells + 1));
    }

    /** Returns how many directions {@link #step} takes. The horizontal ones come first. */
    int directions() {
        return rules.body.needsFloor() ? HORIZONTAL_DIRECTIONS : DX.length;
    }

    /** Returns whether the body fits at a node and does not fall from it. Hazards are not considered. */
    boolean isStandable(int x, int y, int z) {
        return (!rules.body.walks() || stepRules.hasFloor(x, z, x + extraCells, z + extraCells, y))
                && stepRules.hasRoom(x, z, x + extraCells, z + extraCells, y);
    }

    /** Returns the node that one step in a direction leads to, or {@link #NO_NODE} if the step is blocked. */
    long step(long from, int direction) {
        return direction < HORIZONTAL_DIRECTIONS && rules.body.walks()
                ? walk(from, direction)
                : step3d(from, direction);
    }

    /** Takes a step of swimming, flying or climbing, which goes to the very next node. */
    private long step3d(long from, int direction) {
        int x = x(from) + DX[direction];
        int y = y(from) + DY[direction];
        int z = z(from) + DZ[direction];
        boolean passes = y >= 0
                && y <= Column.HEIGHT
                && (!rules.body.walks() || (isHeld(x, y, z) && isHeld(x, y(from), z)))
                && stepRules.hasRoom(x, z, x + extraCells, z + extraCells, y)
                && TraversalRules.mayMove(hazardsAt(from), hazardsAt(node(x, y, z)));
        return passes ? node(x, y, z) : NO_NODE;
    }

    private boolean isHeld(int x, int y, int z) {
        return rules.isHeld(x, z, x + extraCells, z + extraCells, y);
    }

    int hazardsAt(long node) {
        int x = x(node);
        int z = z(node);
        return rules.hazardsIn(x, y(node), z, x + extraCells, y(node) + stepRules.cellsTall - 1, z + extraCells);
    }

    private long walk(long from, int direction) {
        int x = x(from);
        int z = z(from);
        int toX = x + DX[direction];
        int toZ = z + DZ[direction];
        stepRules.begin(x, z, x + extraCells, z + extraCells, y(from));
        boolean passes = stepRules.tryExpand(
                        Math.min(x, toX),
                        Math.min(z, toZ),
                        Math.max(x, toX) + extraCells,
                        Math.max(z, toZ) + extraCells)
                && stepRules.tryShrink(toX, toZ, toX + extraCells, toZ + extraCells);
        return passes ? node(toX, stepRules.y(), toZ) : NO_NODE;
    }

    /** Returns the nodes from which one step leads to this node. */
    LongArrayList predecessors(long node) {
        var sources = new LongArrayList(directions());
        for (int direction = 0; direction < directions(); direction++) {
            int x = x(node) - DX[direction];
            int z = z(node) - DZ[direction];
            boolean walks = direction < HORIZONTAL_DIRECTIONS && rules.body.walks();
            int lowest = y(node) - (walks ? 1 : DY[direction]);
            int highest = walks ? y(node) + StepRules.MAX_DROP_BLOCKS : lowest;
            for (int y = Math.max(0, lowest); y <= highest; y++) {
                if (isStandable(x, y, z) && step(node(x, y, z), direction) == node) {
                    sources.add(node(x, y, z));
                }
            }
        }
        return sources;
    }

    /** Returns whether grid steps that follow the straight line between two positions connect them. */
    boolean connects(Position from, Position to) {
        long at = nodeUnder(from);
        long end = nodeUnder(to);
        if (at == NO_NODE || end == NO_NODE) {
            return false;
        }
        long acrossX = Math.abs(x(end) - x(at));
        long acrossZ = Math.abs(z(end) - z(at));
        int directionX = x(end) > x(at) ? 0 : 2;
        int directionZ = z(end) > z(at) ? 1 : 3;
        for (long doneX = 0, doneZ = 0; at != NO_NODE && doneX + doneZ < acrossX + acrossZ; ) {
            boolean alongX = (2 * doneX + 1) * acrossZ < (2 * doneZ + 1) * acrossX;
            at = step(at, alongX ? directionX : directionZ);
            doneX += alongX ? 1 : 0;
            doneZ += alongX ? 0 : 1;
        }
        return at == end;
    }

    /**
     * Returns the standable node at or below a position, or {@link #NO_NODE}. It looks downward because a body that
     * overhangs a step is above its node.
     */
    private long nodeUnder(Position point) {
        long node = nearest(point);
        for (int y = point.cellY(); y >= Math.max(0, point.cellY() - StepRules.MAX_DROP_BLOCKS); y--) {
            if (isStandable(x(node), y, z(node))) {
                return node(x(node), y, z(node));
            }
        }
        return NO_NODE;
    }
}
