package dev.teem.server.core.voxel;

import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.terrain.Column;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * A flood fill that runs backward from a path's target, alongside the forward A* search. If the fill runs out of nodes
 * without meeting the forward search, the target is enclosed, and the search can fail without exploring all the open
 * terrain.
 */
final class ReverseFloodFill {
    /**
     * The fill is skipped for an arrival radius above this, in blocks, because it would have too many starting nodes.
     */
    private static final double MAX_ARRIVAL_RADIUS = 6;

    private final DirectPathPlanner directPlanner;
    private final AStarNodes forward;
    private final int startHazards;
    private final LongOpenHashSet seen = new LongOpenHashSet();
    private final LongArrayFIFOQueue pendingNodes = new LongArrayFIFOQueue();
    private final Position target;
    private final double within;
    private final int radiusCells;
    private boolean inconclusive;

    /** How many nodes around the target are still to be tested as places where a walk could end. */
    private int candidatesLeft;

    ReverseFloodFill(
            DirectPathPlanner directPlanner, AStarNodes forward, Position target, double within, int startHazards) {
        this.startHazards = startHazards;
        this.directPlanner = directPlanner;
        this.forward = forward;
        this.target = target;
        this.within = within;
        radiusCells = (int) Math.ceil(Math.min(within, MAX_ARRIVAL_RADIUS)) + 1;
        var targetArea = Boxes.around(target.cell(), radiusCells + StepRules.cellsAcross(directPlanner.size));
        inconclusive = within > MAX_ARRIVAL_RADIUS || !directPlanner.terrain.isResident(targetArea);
        if (!inconclusive) {
            candidatesLeft = candidateCount();
            seedEndNodes();
        }
    }

    private int lowestY() {
        return Math.max(0, target.cellY() - radiusCells - 1);
    }

    private int layers() {
        return Math.max(
                0,
                Math.min(Column.HEIGHT, target.cellY() + radiusCells + 2 * StepRules.MAX_DROP_BLOCKS) - lowestY() + 1);
    }

    private int candidateCount() {
        return (2 * radiusCells + 1) * (2 * radiusCells + 1) * layers();
    }

    /**
     * Seeds the fill with the nodes at which a walk could end. Stops when no candidate is left or this step has used up
     * its terrain reads.
     */
    private void seedEndNodes() {
        var grid = directPlanner.grid;
        long middle = grid.nearest(target);
        long lastRead = directPlanner.collision.work.reads() + VoxelCollision.MAX_READS_AT_ONCE;
        int side = 2 * radiusCells + 1;
        int layers = layers();
        while (candidatesLeft > 0 && directPlanner.collision.work.reads() <= lastRead) {
            int index = side * side * layers - candidatesLeft--;
            int x = NavGrid.x(middle) - radiusCells + index / layers / side;
            int z = NavGrid.z(middle) - radiusCells + index / layers % side;
            int y = lowestY() + index % layers;
            long node = NavGrid.node(x, y, z);
            if (grid.isStandable(x, y, z) && directPlanner.endFrom(grid.center(node), target, within) != null) {
                add(node);
            }
        }
    }

    boolean hasWork() {
        return !inconclusive && (candidatesLeft > 0 || !pendingNodes.isEmpty());
    }

    boolean isTargetUnreachable() {
        return !inconclusive && candidatesLeft == 0 && pendingNodes.isEmpty();
    }

    /** Expands one node, or continues seeding if candidates are left. */
    void step() {
        if (candidatesLeft > 0) {
            seedEndNodes();
            return;
        }
        long node = pendingNodes.dequeueLong();
        inconclusive = !directPlanner.terrain.isResident(directPlanner.grid.neighborhood(node));
        var sources = directPlanner.grid.predecessors(node);
        for (int source = 0; source < sources.size(); source++) {
            add(sources.getLong(source));
        }
    }

    /**
     * Adds a node to the fill. Nodes with hazards that the body cannot enter are skipped, so a target in a deep lake is
     * unreachable however large the lake is.
     */
    private void add(long node) {
        if (!TraversalRules.mayMove(startHazards, directPlanner.grid.hazardsAt(node))) {
            return;
        }
        inconclusive |= forward.has(node);
        if (seen.add(node)) {
            pendingNodes.enqueue(node);
        }
    }
}
