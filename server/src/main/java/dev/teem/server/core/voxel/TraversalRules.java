package dev.teem.server.core.voxel;

import static dev.teem.server.core.terrain.BlockFlag.CLIMBABLE;
import static dev.teem.server.core.terrain.BlockFlag.LIQUID;
import static dev.teem.server.core.terrain.BlockFlag.SOLID;
import static dev.teem.server.core.terrain.BlockFlag.SWIMMABLE;
import static dev.teem.server.core.terrain.BlockFlag.UNSWIMMABLE;
import static dev.teem.server.core.terrain.BlockFlag.UNWALKABLE;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides which cells suit one body's way of moving. A <em>hazard</em> is a reason, other than a solid block, for which
 * the body must not be somewhere. Hazards are bits of an {@code int}. A body never moves into a kind of hazard that it
 * is not in already, so one that was put in a bad place can still leave it.
 *
 * <p>A body is <em>held</em> where it needs no floor: a flier anywhere, a swimmer or an amphibian in swimmable liquid,
 * and a climber on a climbable block.
 */
final class TraversalRules {
    static final int NO_HAZARD = 0;

    /** In a liquid that the body may not enter at all. */
    private static final int IN_LIQUID = 1;

    private static final int TOO_DEEP = 2;
    private static final int ON_UNWALKABLE = 4;
    private static final int AVOIDED = 8;
    private static final int OUT_OF_WATER = 16;

    final Body body;
    private final Terrain terrain;
    private final VoxelCollision collision;

    TraversalRules(Terrain terrain, VoxelCollision collision, Body body) {
        this.terrain = terrain;
        this.collision = collision;
        this.body = body;
    }

    /** Returns whether a body with some hazards may move to a place with others. */
    static boolean mayMove(int hazardsBefore, int hazardsAfter) {
        return (hazardsAfter & ~hazardsBefore) == 0 && (hazardsBefore & OUT_OF_WATER) == 0;
    }

    int hazardsAt(Position feet) {
        var cells = body.size().cellsAt(feet);
        var min = cells.min();
        var max = cells.max();
        return hazardsIn(min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /** Returns the hazards of a body that fills a box of cells, with its feet in the lowest layer. */
    int hazardsIn(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        int hazards = NO_HAZARD;
        // Most columns have neither liquid nor unwalkable blocks, and then no cell needs to be read.
        int flags = terrain.flagsOfColumns(minX, minZ, maxX, maxZ);
        collision.work.countReads((maxZ - minZ + 1L) * 2);
        if (body.mode() == MoveMode.SWIM) {
            hazards |= anyBlock(block -> !block.swimmable(), minX, minY, minZ, maxX, maxY, maxZ) ? OUT_OF_WATER : 0;
        } else if (LIQUID.isIn(flags) && collision.anyCellHas(LIQUID, minX, minY, minZ, maxX, maxY, maxZ)) {
            hazards |= liquidHazards(minX, minY, minZ, maxX, maxY, maxZ);
        }
        if (UNWALKABLE.isIn(flags)
                && body.walks()
                && collision.anyCellHas(UNWALKABLE, minX, minY - 1, minZ, maxX, minY - 1, maxZ)) {
            hazards |= ON_UNWALKABLE;
        }
        if (!body.avoid().isEmpty()
                && (anyBlock(this::avoids, minX, minY, minZ, maxX, maxY, maxZ)
                        || anyBlock(
                                block -> block.solid() && avoids(block), minX, minY - 1, minZ, maxX, minY - 1, maxZ))) {
            hazards |= AVOIDED;
        }
        return hazards;
    }

    private int liquidHazards(int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        int hazards = collision.anyCellHas(UNSWIMMABLE, minX, minY, minZ, maxX, maxY, maxZ) ? IN_LIQUID : NO_HAZARD;
        if (body.mode() == MoveMode.AMPHIBIOUS) {
            return hazards;
        }
        // This is the lowest layer whose surface is over a walker's head. A flier does not wade at all.
        int tooDeepY = body.flies() ? minY : minY + body.size().height() / Position.BLOCK;
        int highestY = body.flies() || body.size().height() % Position.BLOCK != 0 ? maxY : maxY + 1;
        return hazards | (collision.anyCellHas(SWIMMABLE, minX, tooDeepY, minZ, maxX, highestY, maxZ) ? TOO_DEEP : 0);
    }

    /** Returns whether a short straight line takes a walking body into a hazard that it is not in at the start. */
    boolean entersHazard(Position from, Position to) {
        int reach = body.size().halfWidth();
        int flags = terrain.flagsOfColumns(
                (Math.min(from.x(), to.x()) - reach) >> 8,
                (Math.min(from.z(), to.z()) - reach) >> 8,
                (Math.max(from.x(), to.x()) + reach) >> 8,
                (Math.max(from.z(), to.z()) + reach) >> 8);
        if (body.avoid().isEmpty() && !LIQUID.isIn(flags) && !UNWALKABLE.isIn(flags)) {
            return false;
        }
        int hazards = hazardsAt(from);
        var sweep = new BoxSweep(body.size(), from, to);
        while (sweep.advance()) {
            if (!mayMove(
                    hazards, hazardsIn(sweep.x.min, sweep.y.min, sweep.z.min, sweep.x.max, sweep.y.max, sweep.z.max))) {
                return true;
            }
        }
        return false;
    }

    private boolean avoids(Block block) {
        return body.avoid().contains(block.name());
    }

    private boolean anyBlock(Predicate<Block> test, int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        for (int y = minY; y <= maxY; y++) {
            for (int z = minZ; z <= maxZ; z++) {
                collision.work.countReads(2L * (maxX - minX + 1));
                for (int x = minX; x <= maxX; x++) {
                    if (test.test(terrain.blockAt(x, y, z))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Returns whether a walking body is held by liquid or a climbable block, given the cells that its feet are in. */
    boolean isHeld(int minX, int minZ, int maxX, int maxZ, int feetY) {
        return (body.mode() == MoveMode.AMPHIBIOUS
                        && collision.anyCellHas(SWIMMABLE, minX, feetY, minZ, maxX, feetY, maxZ))
                || (body.climbs() && collision.anyCellHas(CLIMBABLE, minX, feetY, minZ, maxX, feetY, maxZ));
    }

    boolean isHeld(Position feet) {
        if (!body.walks()) {
            return body.flies() || hazardsAt(feet) == NO_HAZARD;
        }
        var cells = body.size().cellsAt(feet);
        return isHeld(
                cells.min().x(), cells.min().z(), cells.max().x(), cells.max().z(), feet.cellY());
    }

    /** Returns where a body that fits comes to rest: where it is first held as it falls, or else on the floor. */
    Position restingPlace(Position feet) {
        if (!body.walks() && isHeld(feet)) {
            return feet;
        }
        var floor = collision.fallDestination(body.size(), feet);
        if (body.needsFloor()) {
            return floor;
        }
        for (int y = Math.min(feet.cellY(), Column.HEIGHT); y >= Math.max(0, floor.cellY()); y--) {
            var place = new Position(feet.x(), y * Position.BLOCK, feet.z());
            if (isHeld(place)) {
                return place;
            }
        }
        return floor;
    }

    boolean canOccupy(Position feet) {
        if (feet.y() < 0 || hazardsAt(feet) != NO_HAZARD) {
            return false;
        }
        if (body.walks() && collision.isOnGround(body.size(), feet)) {
            return true;
        }
        Box cells = body.size().cellsAt(feet);
        return isHeld(feet) && terrain.isResident(cells) && !collision.anyCellHas(SOLID, cells);
    }

    /**
     * Returns the nearest position that the body can occupy within a cube around a cell, or null. The search gives up
     * after {@link VoxelCollision#MAX_READS_AT_ONCE} reads and returns the best so far.
     */
    @Nullable
    Position nearestInCube(Cell cell, int radius) {
        var wanted = Position.floorOf(cell);
        int toCorner = StepRules.cellsAcross(body.size()) % 2 == 0 ? Position.BLOCK / 2 : 0;
        long lastRead = collision.work.reads() + VoxelCollision.MAX_READS_AT_ONCE;
        Position best = null;
        for (int shell = 0; shell <= radius && (best == null || best.distance(wanted) > shell); shell++) {
            for (int dx = -shell; dx <= shell; dx++) {
                for (int dz = -shell; dz <= shell; dz++) {
                    int stride = Math.max(Math.abs(dx), Math.abs(dz)) == shell ? 1 : 2 * shell;
                    for (int dy = -shell; dy <= shell; dy += stride) {
                        if (collision.work.reads() > lastRead) {
                            return best;
                        }
                        var place = Position.floorOf(cell.plus(dx, dy, dz)).plus(toCorner, 0, toCorner);
                        boolean nearer = best == null || place.distanceSquared(wanted) < best.distanceSquared(wanted);
                        best = nearer && canOccupy(place) ? place : best;
                    }
                }
            }
        }
        return best;
    }
}
