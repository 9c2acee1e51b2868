package dev.teem.server.core.voxel;

import static dev.teem.server.core.terrain.BlockFlag.LIQUID;
import static dev.teem.server.core.terrain.BlockFlag.SOLID;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.MovementSettings;
import dev.teem.content.Range;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.SpawnLocator;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Finds the places in voxel terrain where a creature can spawn. A walker spawns on a floor, which is a cell that is not
 * solid and has a solid cell under it. A swimmer spawns with its whole body in swimmable liquid, and an amphibian in
 * either way or in the shallows between. A flier spawns in the air, and its altitude counts from the first solid or liquid block below it.
 */
final class VoxelSpawnLocator implements SpawnLocator {
    /** Stands for a y when a search finds no cell. */
    private static final int NONE = -1;

    /** The highest cell in which a creature spawns: the one on top of the highest block. */
    private static final int MAX_SPAWN_Y = TerrainDefinition.MAX_Y + 1;

    private final Terrain terrain;
    private final VoxelCollision collision;
    private final WorkMeter work;

    VoxelSpawnLocator(Terrain terrain, VoxelCollision collision) {
        this.terrain = terrain;
        this.collision = collision;
        this.work = collision.work;
    }

    @Override
    public Cell pickSpawnCell(BodySize size, MovementSettings movement, Box stack, SeededRandom random) {
        int y = switch (movement.mode()) {
            case WALK -> pickFloor(stack, random);
            case SWIM -> pickLiquid(size, stack, random);
            case FLY -> pickAir(size, movement.altitude(), stack, random);
            case AMPHIBIOUS -> pickFloorOrLiquid(size, stack, random);
        };
        return y == NONE
                ? stack.min()
                : new Cell(stack.min().x(), y, stack.min().z());
    }

    private int pickFloor(Box stack, SeededRandom random) {
        int x = stack.min().x();
        int z = stack.min().z();
        int lowest = Math.max(0, stack.min().y());
        int chosen = NONE;
        int floors = 0;
        int y = Math.min(stack.max().y(), MAX_SPAWN_Y);
        for (; y >= lowest && (y = terrain.floorAtOrBelow(x, y, z, lowest)) >= 0; y--) {
            if (random.nextLongBelow(++floors) == 0) {
                chosen = y;
            }
        }
        return chosen;
    }

    /** Picks among the cells that have swimmable liquid from the body's feet to its head. */
    private int pickLiquid(BodySize size, Box stack, SeededRandom random) {
        int x = stack.min().x();
        int z = stack.min().z();
        var column = columnAt(x, z);
        int height = StepRules.cellsTall(size);
        int lowest = Math.max(0, stack.min().y());
        int top = column.highest(LIQUID, x, stack.max().y() + height - 1, z, lowest);
        int chosen = NONE;
        int candidates = 0;
        int depth = 0;
        for (int y = top; y >= lowest; y--) {
            depth = column.at(x, y, z).swimmable() ? depth + 1 : 0;
            if (depth >= height && random.nextLongBelow(++candidates) == 0) {
                chosen = y;
            }
        }
        work.countReads(Math.max(0, top - lowest + 1));
        return chosen;
    }

    private int pickFloorOrLiquid(BodySize size, Box stack, SeededRandom random) {
        int liquid = pickLiquid(size, stack, random);
        int floor = pickFloor(stack, random);
        boolean isDry = floor != NONE
                && !terrain.is(LIQUID, stack.min().x(), floor, stack.min().z());
        return liquid == NONE || (isDry && random.chance(0.5)) ? floor : liquid;
    }

    /** Picks among the cells of air that are within the altitude over some ground and have room for the body's height. */
    private int pickAir(BodySize size, Range altitude, Box stack, SeededRandom random) {
        int x = stack.min().x();
        int z = stack.min().z();
        var column = columnAt(x, z);
        int height = StepRules.cellsTall(size);
        int lowestGround = Math.max(0, stack.min().y() - altitude.max() - 1);
        int highestFeet = Math.min(stack.max().y(), MAX_SPAWN_Y);
        int top = Math.min(highestFeet + height, column.top() - 1);
        int chosen = NONE;
        int candidates = 0;
        // Going down, each solid or liquid cell is the ground of the air above it, and the ceiling of the air below.
        for (int y = top; y >= lowestGround; y--) {
            if (column.is(SOLID, x, y, z) || column.is(LIQUID, x, y, z)) {
                int from = Math.max(stack.min().y(), y + 1 + altitude.min());
                int count = Math.min(highestFeet, y + 1 + altitude.max()) - from + 1;
                if (count > 0) {
                    candidates += count;
                    int drawn = (int) random.nextLongBelow(candidates);
                    chosen = drawn < count ? from + drawn : chosen;
                }
                highestFeet = Math.min(highestFeet, y - height);
            }
        }
        work.countReads(Math.max(0, top - lowestGround + 1));
        return chosen;
    }

    @Override
    public Position feetIn(MovementSettings movement, Cell cell) {
        return Position.floorOf(cell);
    }

    /** Players can dig and build their way to any place among blocks, so every place counts as joined to them. */
    @Override
    public Fit testReach(BodySize size, MovementSettings movement, Position feet, Supplier<List<Position>> players) {
        return Fit.FITS;
    }

    @Override
    public Fit testSpawn(BodySize size, MovementSettings movement, Position feet) {
        var cells = size.cellsAt(feet);
        var fit = switch (movement.mode()) {
            case WALK -> testGround(size, feet);
            case SWIM -> testLiquid(cells);
            case FLY -> testAir(cells, feet.cell(), movement.altitude());
            case AMPHIBIOUS ->
                terrain.blockAt(feet.cell()).liquid()
                        ? testLiquidOrShallows(cells, feet.cell())
                        : testGround(size, feet);
        };
        return fit == Fit.FITS && touchesForbiddenBlock(movement, cells) ? Fit.FORBIDDEN_BLOCK : fit;
    }

    private Fit testGround(BodySize size, Position feet) {
        return collision.canStand(size, feet) ? Fit.FITS : Fit.NO_GROUND;
    }

    private Fit testLiquid(Box cells) {
        work.countReads(cells.volume());
        return anyBlock(cells, block -> !block.swimmable()) ? Fit.NO_LIQUID : Fit.FITS;
    }

    /** Accepts a body that swims, and also one that stands on the bottom of water that does not cover it. */
    private Fit testLiquidOrShallows(Box cells, Cell feet) {
        if (!terrain.is(SOLID, feet.x(), feet.y() - 1, feet.z())) {
            return testLiquid(cells);
        }
        work.countReads(cells.volume());
        return anyBlock(cells, block -> block.solid() || (block.liquid() && !block.swimmable()))
                ? Fit.NO_LIQUID
                : Fit.FITS;
    }

    private Fit testAir(Box cells, Cell feet, Range altitude) {
        int ground = groundLevelUnder(feet, true);
        int height = feet.y() - ground - 1;
        if (ground == NONE || height < altitude.min() || height > altitude.max()) {
            return Fit.NO_AIR;
        }
        work.countReads(cells.volume());
        return anyBlock(cells, block -> block.solid() || block.liquid()) ? Fit.NO_AIR : Fit.FITS;
    }

    private boolean touchesForbiddenBlock(MovementSettings movement, Box cells) {
        // The layer under the body is not charged again: the test of the body's fit has paid for more reads than that.
        var min = cells.min().plus(0, -1, 0);
        var underfoot =
                new Box(min, new Cell(cells.max().x(), min.y(), cells.max().z()));
        if (anyBlock(underfoot, block -> block.solid() && (!block.walkable() || movement.avoids(block)))) {
            return true;
        } else if (movement.avoid().isEmpty()) {
            return false;
        }
        work.countReads(cells.volume());
        return anyBlock(cells, movement::avoids);
    }

    private boolean anyBlock(Box cells, Predicate<Block> test) {
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                var column = columnAt(x, z);
                for (int y = cells.min().y(); y <= cells.max().y(); y++) {
                    if (test.test(column.at(x, y, z))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    @Override
    public Block groundUnder(MovementSettings movement, Cell cell) {
        return terrain.blockAt(
                cell.x(), groundLevelUnder(cell, movement.mode() == MovementSettings.Mode.FLY), cell.z());
    }

    /** Returns the y of the first solid block below a cell, or of the first liquid if that counts and is higher. */
    private int groundLevelUnder(Cell cell, boolean liquidCounts) {
        var column = columnAt(cell.x(), cell.z());
        int solid = column.highest(SOLID, cell.x(), cell.y() - 1, cell.z(), 0);
        work.countReads(Math.max(0, Math.min(cell.y(), column.top()) - solid) / 4);
        return liquidCounts ? Math.max(solid, column.highest(LIQUID, cell.x(), cell.y() - 1, cell.z(), solid)) : solid;
    }

    @Override
    public List<Position> floorsAt(int cellX, int cellZ) {
        var floors = new ArrayList<Position>(2);
        for (int y = Column.HEIGHT; (y = terrain.floorAtOrBelow(cellX, y, cellZ, 0)) >= 0; y--) {
            floors.add(Position.floorOf(cellX, y, cellZ));
        }
        return floors;
    }

    private Column columnAt(int cellX, int cellZ) {
        var column = terrain.column(cellX >> 4, cellZ >> 4);
        return column == null ? Column.AIR : column;
    }
}
