package dev.teem.server.core.navigation;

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
final class Backwash {
    /**
     * The fill is skipped for an arrival radius above this, in blocks, because it would have too many starting nodes.
     */
    private static final double MAX_WITHIN = 6;

    private final Wayfinder wayfinder;
    private final Frontier forward;
    private final boolean walkerIsWet;
    private final LongOpenHashSet seen = new LongOpenHashSet();
    private final LongArrayFIFOQueue waiting = new LongArrayFIFOQueue();
    private final Position target;
    private final double within;
    private final int reach;
    private boolean inconclusive;

    /** How many nodes around the target are still to be tested as places where a walk could end. */
    private int candidatesLeft;

    Backwash(Wayfinder wayfinder, Frontier forward, Position target, double within, boolean walkerIsWet) {
        this.walkerIsWet = walkerIsWet;
        this.wayfinder = wayfinder;
        this.forward = forward;
        this.target = target;
        this.within = within;
        reach = (int) Math.ceil(Math.min(within, MAX_WITHIN)) + 1;
        var around = Boxes.around(target.cell(), reach + Tread.cellsAcross(wayfinder.size));
        inconclusive = within > MAX_WITHIN || !wayfinder.terrain.isResident(around);
        if (!inconclusive) {
            candidatesLeft = candidateCount();
            findEnds();
        }
    }

    private int lowest() {
        return Math.max(0, target.cellY() - reach - 1);
    }

    private int layers() {
        return Math.max(0, Math.min(Column.HEIGHT, target.cellY() + reach + 2 * Tread.MAX_DROP) - lowest() + 1);
    }

    private int candidateCount() {
        return (2 * reach + 1) * (2 * reach + 1) * layers();
    }

    /**
     * Seeds the fill with the nodes at which a walk could end. Stops when no candidate is left or this step has used up
     * its terrain reads.
     */
    private void findEnds() {
        var grid = wayfinder.grid;
        long middle = grid.nearest(target);
        long lastRead = wayfinder.footing.reads() + Footing.MAX_READS_AT_ONCE;
        int side = 2 * reach + 1;
        int layers = layers();
        while (candidatesLeft > 0 && wayfinder.footing.reads() <= lastRead) {
            int index = side * side * layers - candidatesLeft--;
            int x = Grid.x(middle) - reach + index / layers / side;
            int z = Grid.z(middle) - reach + index / layers % side;
            int y = lowest() + index % layers;
            long node = Grid.node(x, y, z);
            if (grid.isStandable(x, y, z) && wayfinder.endFrom(grid.center(node), target, within) != null) {
                add(node);
            }
        }
    }

    boolean isFlowing() {
        return !inconclusive && (candidatesLeft > 0 || !waiting.isEmpty());
    }

    boolean isSealed() {
        return !inconclusive && candidatesLeft == 0 && waiting.isEmpty();
    }

    /** Expands one node, or continues seeding if candidates are left. */
    void flow() {
        if (candidatesLeft > 0) {
            findEnds();
            return;
        }
        long node = waiting.dequeueLong();
        inconclusive = !wayfinder.terrain.isResident(wayfinder.grid.surroundings(node));
        var sources = wayfinder.grid.stepsInto(node);
        for (int source = 0; source < sources.size(); source++) {
            add(sources.getLong(source));
        }
    }

    /**
     * Adds a node to the fill. A dry walker never enters liquid, so wet nodes are skipped, and a target in a lake is
     * unreachable however large the lake is.
     */
    private void add(long node) {
        if (!walkerIsWet && wayfinder.isWet(wayfinder.grid.center(node))) {
            return;
        }
        inconclusive |= forward.has(node);
        if (seen.add(node)) {
            waiting.enqueue(node);
        }
    }
}
