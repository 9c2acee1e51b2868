package dev.teem.server.core.population.spawn;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.SpawnRule;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.navigation.Collision;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.sight.Sight;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether a creature can spawn at a cell: subscription, terrain and distance from players. It runs when a spawn
 * is queued, and again if the spawn had to wait. Each cell costs one unit of the cell budget, plus one for every
 * {@link Collision#READS_PER_UNIT} terrain reads that its collision tests and conditions take.
 */
public final class SpawnCellValidator {
    private final Terrain terrain;
    private final Collision collision;
    private final Interest interest;
    private final Sight sight;
    private final Budget cellBudget;
    private final BudgetShare budgetShare;

    /** Overhead reads that do not yet add up to one unit of the budget. */
    private long unchargedReads;

    public SpawnCellValidator(Terrain terrain, Collision collision, Interest interest, Sight sight, Budget cellBudget) {
        this.terrain = terrain;
        this.collision = collision;
        this.interest = interest;
        this.sight = sight;
        this.cellBudget = cellBudget;
        this.budgetShare = new BudgetShare(cellBudget);
    }

    boolean hasBudget() {
        return budgetShare.tryBegin() && sight.mayCheckForSpawn();
    }

    /** Returns the cells that all spaces have spent on this tick. */
    int spent() {
        return cellBudget.spent();
    }

    /** Charges the reads that one cell's conditions took. An ordinary condition is covered by the cell's own cost. */
    void chargeConditions(long reads) {
        cellBudget.spend((int) (reads / Collision.READS_PER_UNIT));
    }

    /** Charges small work that tries no cell, such as the turn of a spawner that is full. */
    void chargeOverhead(long reads) {
        unchargedReads += reads;
        cellBudget.spend((int) (unchargedReads / Collision.READS_PER_UNIT));
        unchargedReads %= Collision.READS_PER_UNIT;
    }

    /**
     * Returns whether work that cannot be split across ticks may begin. It may if it fits the remaining budget, or if
     * at least half of the budget is left.
     */
    boolean hasBudgetFor(int probes) {
        return hasBudget() && (cellBudget.left() >= probes || cellBudget.spent() <= cellBudget.limit() / 2);
    }

    /**
     * Picks a random cell with solid ground under it from a vertical stack of cells. Returns the stack's lowest cell if
     * there is none.
     */
    Cell pickFloor(Box stack, SeededRandom random) {
        int x = stack.min().x();
        int z = stack.min().z();
        int lowest = Math.max(0, stack.min().y());
        int chosen = stack.min().y();
        int floors = 0;
        int y = Math.min(stack.max().y(), TerrainDefinition.MAX_Y + 1);
        for (; y >= lowest && (y = terrain.floorAtOrBelow(x, y, z, lowest)) >= 0; y--) {
            if (random.nextLongBelow(++floors) == 0) {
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
    Rejection validate(SpawnRequest request, SpawnRule rule, Cell cell) {
        long mark = collision.unchargedReads();
        var rejection = test(request, rule, cell);
        cellBudget.spend(1 + collision.takeUnitsSince(mark));
        return rejection;
    }

    private @Nullable Rejection test(SpawnRequest request, SpawnRule rule, Cell cell) {
        var size = Entity.sizeOf(rule.archetype());
        var feet = Position.floorOf(cell);
        var body = size.cellsAt(feet);
        if (!terrain.isResident(body)
                && !interest.wasGroundSubscribedRecently(Regions.of(new Position(feet.x(), 0, feet.z())))) {
            return Rejection.UNSUBSCRIBED;
        } else if (!terrain.requestLoad(body)) {
            return Rejection.NO_TERRAIN;
        } else if (!collision.canStand(size, feet)) {
            return Rejection.NOT_STANDABLE;
        } else if (!interest.isSubscribed(Regions.of(feet))) {
            return Rejection.UNSUBSCRIBED;
        } else if (request.distance().min() > 0
                && interest.anyWithin(feet, Math.nextDown(request.distance().min()))) {
            return Rejection.TOO_NEAR;
        }
        var around = request.aroundPlayer();
        double farthest = request.maxDistance(rule);
        boolean near = around == null
                ? interest.anyWithin(feet, farthest)
                : around.feet().isWithin(farthest, feet);
        return near ? null : Rejection.TOO_FAR;
    }
}
