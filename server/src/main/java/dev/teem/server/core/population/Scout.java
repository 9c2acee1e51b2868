package dev.teem.server.core.population;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Rule;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.sight.Sight;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether a creature can spawn at a cell: subscription, terrain and distance from players. It runs when a spawn
 * is queued, and again if the spawn had to wait. Each cell costs one unit of the cell budget, plus one for every
 * {@link Footing#READS_PER_UNIT} terrain reads that its collision tests and conditions take.
 */
final class Scout {
    private final Terrain terrain;
    private final Footing footing;
    private final Interest interest;
    private final Sight sight;
    private final Budget cells;
    private final BudgetShare share;

    /** Overhead reads that do not yet add up to one unit of the budget. */
    private long readsOwed;

    Scout(Terrain terrain, Footing footing, Interest interest, Sight sight, Budget cells) {
        this.terrain = terrain;
        this.footing = footing;
        this.interest = interest;
        this.sight = sight;
        this.cells = cells;
        this.share = new BudgetShare(cells);
    }

    boolean hasBudget() {
        return share.tryBegin() && sight.mayCheckForSpawn();
    }

    /** Returns the cells that all spaces have spent on this tick. */
    int spent() {
        return cells.spent();
    }

    /** Charges the reads that one cell's conditions took. An ordinary condition is covered by the cell's own cost. */
    void chargeConditions(long reads) {
        cells.spend((int) (reads / Footing.READS_PER_UNIT));
    }

    /** Charges small work that tries no cell, such as the turn of a spawner that is full. */
    void chargeOverhead(long reads) {
        readsOwed += reads;
        cells.spend((int) (readsOwed / Footing.READS_PER_UNIT));
        readsOwed %= Footing.READS_PER_UNIT;
    }

    /**
     * Returns whether work that cannot be split across ticks may begin. It may if it fits the remaining budget, or if
     * at least half of the budget is left.
     */
    boolean hasBudgetFor(int probes) {
        return hasBudget() && (cells.left() >= probes || cells.spent() <= cells.limit() / 2);
    }

    /**
     * Picks a random cell with solid ground under it from a vertical stack of cells. Returns the stack's lowest cell if
     * there is none.
     */
    Cell floorIn(Box stack, Dice dice) {
        int x = stack.min().x();
        int z = stack.min().z();
        int lowest = Math.max(0, stack.min().y());
        int chosen = stack.min().y();
        int floors = 0;
        int y = Math.min(stack.max().y(), TerrainDefinition.MAX_Y + 1);
        for (; y >= lowest && (y = terrain.floorAtOrBelow(x, y, z, lowest)) >= 0; y--) {
            if (dice.below(++floors) == 0) {
                chosen = y;
            }
        }
        return new Cell(x, chosen, z);
    }

    /**
     * Tests a cell and charges the budget. Returns the rejection, or null if the cell passes. Visibility, rule
     * conditions and caps are left to the caller.
     */
    @Nullable
    Rejection inspect(Call call, Rule rule, Cell cell) {
        long mark = footing.unchargedReads();
        var rejection = test(call, rule, cell);
        cells.spend(1 + footing.takeUnitsSince(mark));
        return rejection;
    }

    private @Nullable Rejection test(Call call, Rule rule, Cell cell) {
        var size = Entity.sizeOf(rule.archetype());
        var feet = Position.floorOf(cell);
        var body = size.cellsAt(feet);
        if (!terrain.isResident(body)
                && !interest.wasGroundSubscribedLately(Regions.of(new Position(feet.x(), 0, feet.z())))) {
            return Rejection.UNSUBSCRIBED;
        } else if (!terrain.need(body)) {
            return Rejection.NO_TERRAIN;
        } else if (!footing.canStand(size, feet)) {
            return Rejection.NOT_STANDABLE;
        } else if (!interest.isSubscribed(Regions.of(feet))) {
            return Rejection.UNSUBSCRIBED;
        } else if (call.distance().min() > 0
                && interest.anyWithin(feet, Math.nextDown(call.distance().min()))) {
            return Rejection.TOO_NEAR;
        }
        var around = call.around();
        double farthest = call.farthest(rule);
        boolean near = around == null
                ? interest.anyWithin(feet, farthest)
                : around.feet().isWithin(farthest, feet);
        return near ? null : Rejection.TOO_FAR;
    }
}
