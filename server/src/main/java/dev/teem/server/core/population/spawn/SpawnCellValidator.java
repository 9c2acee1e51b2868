package dev.teem.server.core.population.spawn;

import dev.teem.content.Archetype;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.SpawnLocator;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.SpawnCellSampler;
import dev.teem.server.core.sight.Sight;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether a creature can spawn at a cell: subscription, terrain and distance from players. It runs when a spawn
 * is queued, and again if the spawn had to wait. Each cell costs one unit of the cell budget, plus one for every
 * {@link WorkMeter#READS_PER_UNIT} terrain reads that its collision tests and conditions take.
 */
public final class SpawnCellValidator {
    private static final int READS_PER_SORTED_PLAYER = 4;

    private final TerrainLoader terrain;
    private final SpawnLocator spawnLocator;
    private final WorkMeter work;
    private final Interest interest;
    private final Sight sight;
    private final Budget cellBudget;
    private final BudgetShare budgetShare;

    /** Overhead reads that do not yet add up to one unit of the budget. */
    private long unchargedReads;

    public SpawnCellValidator(TerrainQueries queries, Interest interest, Sight sight, Budget cellBudget) {
        this.terrain = queries.loader();
        this.spawnLocator = queries.spawnLocator();
        this.work = queries.work();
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
        cellBudget.spend((int) (reads / WorkMeter.READS_PER_UNIT));
    }

    /** Charges small work that tries no cell, such as the turn of a spawner that is full. */
    void chargeOverhead(long reads) {
        unchargedReads += reads;
        cellBudget.spend((int) (unchargedReads / WorkMeter.READS_PER_UNIT));
        unchargedReads %= WorkMeter.READS_PER_UNIT;
    }

    /**
     * Returns whether work that cannot be split across ticks may begin. It may if it fits the remaining budget, or if
     * at least half of the budget is left.
     */
    boolean hasBudgetFor(int probes) {
        return hasBudget() && (cellBudget.left() >= probes || cellBudget.spent() <= cellBudget.limit() / 2);
    }

    /**
     * Tests a cell and charges the budget. Returns the rejection, or null if the cell passes. Visibility, rule
     * conditions and caps are left to the caller.
     */
    @Nullable
    Rejection validate(SpawnRequest request, SpawnRule rule, Cell cell) {
        long mark = work.unchargedReads();
        var rejection = test(request, rule, cell);
        cellBudget.spend(1 + work.takeUnitsSince(mark));
        return rejection;
    }

    private @Nullable Rejection test(SpawnRequest request, SpawnRule rule, Cell cell) {
        var size = Entity.sizeOf(rule.archetype());
        var feet = feetIn(rule.archetype(), cell);
        var bodyCells = size.cellsAt(feet);
        if (!terrain.isResident(bodyCells)
                && !interest.wasGroundSubscribedRecently(Regions.of(new Position(feet.x(), 0, feet.z())))) {
            return Rejection.UNSUBSCRIBED;
        } else if (!terrain.requestLoad(bodyCells)) {
            return Rejection.NO_TERRAIN;
        }
        var unfit = rejectionFor(spawnLocator.testSpawn(size, rule.archetype().movement(), feet));
        if (unfit != null) {
            return unfit;
        } else if (!interest.isSubscribed(Regions.of(feet))) {
            return Rejection.UNSUBSCRIBED;
        } else if (request.distance().min() > 0
                && interest.anyWithin(feet, Math.nextDown(request.distance().min()))) {
            return Rejection.TOO_NEAR;
        }
        var player = request.aroundPlayer();
        double maxDistance = request.maxDistance(rule);
        boolean near = player == null
                ? interest.anyWithin(feet, maxDistance)
                : player.feet().isWithin(maxDistance, feet);
        if (!near) {
            return Rejection.TOO_FAR;
        } else if (request.sampler() instanceof SpawnCellSampler.ListedPoints) {
            return null; // The designer chose these points, so they need no path to a player.
        }
        return rejectionFor(spawnLocator.testReach(
                size,
                rule.archetype().movement(),
                feet,
                () -> player == null ? playersWithin(feet, maxDistance) : List.of(player.feet())));
    }

    private List<Position> playersWithin(Position feet, double blocks) {
        var players = interest.within(feet, blocks);
        work.countReads((long) READS_PER_SORTED_PLAYER * players.size());
        return players.stream().map(Subscriber::feet).toList();
    }

    /** Picks a random candidate cell for a rule's creature from a vertical stack of cells, and charges the budget. */
    Cell pickCell(SpawnRule rule, Box stack, SeededRandom random) {
        long mark = work.unchargedReads();
        var archetype = rule.archetype();
        var cell = spawnLocator.pickSpawnCell(Entity.sizeOf(archetype), archetype.movement(), stack, random);
        cellBudget.spend(work.takeUnitsSince(mark));
        return cell;
    }

    /** Returns the position of a creature that spawns in a cell. */
    Position feetIn(Archetype archetype, Cell cell) {
        return spawnLocator.feetIn(archetype.movement(), cell);
    }

    private static @Nullable Rejection rejectionFor(SpawnLocator.Fit fit) {
        return switch (fit) {
            case FITS -> null;
            case NO_GROUND -> Rejection.NOT_STANDABLE;
            case NO_LIQUID -> Rejection.NO_LIQUID;
            case NO_AIR -> Rejection.NO_AIR;
            case FORBIDDEN_BLOCK -> Rejection.FORBIDDEN_BLOCK;
            case UNREACHABLE -> Rejection.UNREACHABLE;
            case LOADING -> Rejection.NO_TERRAIN;
        };
    }
}
