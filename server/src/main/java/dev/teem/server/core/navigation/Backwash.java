package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.terrain.Column;
import it.unimi.dsi.fastutil.longs.LongArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * Floods backward from a goal. If it runs dry without meeting the search that comes the other way, the goal is sealed
 * in, and that search need not cover all the open country to learn it.
 */
final class Backwash {
    /** A goal that is near enough from farther than this, in blocks, has too many places to start from. */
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

    /** Tests candidates until none is left, or until one step has done enough work. */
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

    /** Visits one node, once all the ends are known. */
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

    /** Once dry a walker stays dry, so a goal in a lake is sealed in however large the lake is. */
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
