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
    private boolean inconclusive;

    Backwash(Wayfinder wayfinder, Frontier forward, Position target, double within, boolean walkerIsWet) {
        this.walkerIsWet = walkerIsWet;
        this.wayfinder = wayfinder;
        this.forward = forward;
        int reach = (int) Math.ceil(Math.min(within, MAX_WITHIN)) + 1;
        var around = Boxes.around(target.cell(), reach + Tread.cellsAcross(wayfinder.size));
        inconclusive = within > MAX_WITHIN || !wayfinder.terrain.isResident(around);
        if (!inconclusive) {
            startFromEnds(target, within, reach);
        }
    }

    private void startFromEnds(Position target, double within, int reach) {
        var grid = wayfinder.grid;
        long middle = grid.nearest(target);
        int lowest = Math.max(0, target.cellY() - reach - 1);
        int highest = Math.min(Column.HEIGHT, target.cellY() + reach + 2 * Tread.MAX_DROP);
        for (int x = Grid.x(middle) - reach; x <= Grid.x(middle) + reach; x++) {
            for (int z = Grid.z(middle) - reach; z <= Grid.z(middle) + reach; z++) {
                for (int y = lowest; y <= highest; y++) {
                    long node = Grid.node(x, y, z);
                    if (grid.isStandable(x, y, z) && wayfinder.endFrom(grid.center(node), target, within) != null) {
                        add(node);
                    }
                }
            }
        }
    }

    boolean isFlowing() {
        return !inconclusive && !waiting.isEmpty();
    }

    boolean isSealed() {
        return !inconclusive && waiting.isEmpty();
    }

    /** Visits one node. */
    void flow() {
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
