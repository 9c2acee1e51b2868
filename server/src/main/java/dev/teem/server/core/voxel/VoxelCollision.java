package dev.teem.server.core.voxel;

import static dev.teem.server.core.terrain.BlockFlag.CLIMBABLE;
import static dev.teem.server.core.terrain.BlockFlag.LIQUID;
import static dev.teem.server.core.terrain.BlockFlag.SOLID;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.terrain.BlockFlag;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tests bounding boxes against voxel terrain. Columns that are not resident read as air. Each row of up to 16 cells
 * that a test looks at counts as one read in the {@link WorkMeter}.
 */
final class VoxelCollision implements Collision {
    /** A line test, or a search for a standing place for a large body, gives up after this many reads. */
    static final int MAX_READS_AT_ONCE = 1 << 17;

    /** The cost of looking up a column, in reads. */
    private static final int READS_PER_COLUMN = 2;

    /**
     * How far a body may sink into a block, in position units (1/256 block). This allows for clients that round their
     * positions.
     */
    private static final int SKIN_UNITS = 4;

    /** The largest gap at which a body still counts as touching a block, in position units. */
    private static final int TOUCH_UNITS = 16;

    /** The farthest that a buried body is moved sideways, in blocks, when that is nearer than moving straight up. */
    private static final int ASIDE_BLOCKS = 2;

    /**
     * A move up to this long may go around a corner, because the client's own collision may have slid it there between
     * two views.
     */
    private static final double CORNER_BLOCKS = 1.5;

    private final Terrain terrain;
    final WorkMeter work;

    VoxelCollision(Terrain terrain, WorkMeter work) {
        this.work = work;
        this.terrain = terrain;
    }

    boolean anyCellHas(BlockFlag flag, Box cells) {
        var min = cells.min();
        var max = cells.max();
        return anyCellHas(flag, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /**
     * Returns whether any cell between two corners has the block flag. For a wide box, columns whose top is below the
     * box are skipped.
     */
    boolean anyCellHas(BlockFlag flag, int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        if (maxX - minX < 3 && maxZ - minZ < 3) {
            work.countReads((maxZ - minZ + 1L) * (maxY - minY + 2));
            return terrain.any(flag, minX, minY, minZ, maxX, maxY, maxZ);
        }
        for (int x = minX; x <= maxX; x = (x | 15) + 1) {
            for (int z = minZ; z <= maxZ; z = (z | 15) + 1) {
                var column = terrain.column(x >> 4, z >> 4);
                int layers = column == null ? 0 : Math.min(maxY + 1, column.top()) - Math.max(0, minY);
                work.countReads(READS_PER_COLUMN);
                for (int row = z; layers > 0 && row <= Math.min(maxZ, z | 15); row++) {
                    work.countReads(READS_PER_COLUMN + layers);
                    if (terrain.any(flag, x, minY, row, Math.min(maxX, x | 15), maxY, row)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    @Override
    public boolean fits(BodySize size, Position feet) {
        return !anyCellHas(SOLID, size.cellsAt(feet));
    }

    private boolean isWet(BodySize size, Position feet) {
        return anyCellHas(LIQUID, size.cellsAt(feet));
    }

    /**
     * Returns whether the position is resident, dry, clear and on solid ground. A body wider than one cell needs ground
     * under all of its cells.
     */
    @Override
    public boolean canStand(BodySize size, Position feet) {
        return isOnGround(size, feet) && !isWet(size, feet);
    }

    @Override
    public boolean canOccupy(Body body, Position feet) {
        return rulesFor(body).canOccupy(feet);
    }

    @Override
    public Position restingPlace(Body body, Position feet) {
        return rulesFor(body).restingPlace(feet);
    }

    @Override
    public boolean isInHazard(Body body, Position feet) {
        return rulesFor(body).hazardsAt(feet) != TraversalRules.NO_HAZARD;
    }

    TraversalRules rulesFor(Body body) {
        return new TraversalRules(terrain, this, body);
    }

    /** Like {@link #canStand}, but the position may be in liquid. */
    boolean isOnGround(BodySize size, Position feet) {
        var cells = size.cellsAt(feet);
        if (feet.y() % Position.BLOCK != 0 || !terrain.isResident(cells) || !fits(size, feet)) {
            return false;
        }
        int floors = countFloorCells(cells, feet.cellY());
        return size.widthInBlocks() > 1 ? floors == cells.sizeX() * cells.sizeZ() : floors > 0;
    }

    @Override
    public boolean isSupported(BodySize size, Position feet) {
        var near = new BodySize(size.halfWidth() + TOUCH_UNITS, size.height() + 2 * TOUCH_UNITS)
                .cellsAt(feet.plus(0, -TOUCH_UNITS, 0));
        int level = (feet.y() + TOUCH_UNITS) >> 8;
        return (level > near.min().y() && countFloorCells(near, level) > 0)
                || anyCellHas(LIQUID, near)
                || anyCellHas(CLIMBABLE, near);
    }

    private int countFloorCells(Box cells, int y) {
        int floors = 0;
        work.countReads(2L * READS_PER_COLUMN * cells.sizeX() * cells.sizeZ());
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                floors += terrain.is(SOLID, x, y - 1, z) && !terrain.is(SOLID, x, y, z) ? 1 : 0;
            }
        }
        return floors;
    }

    /**
     * A client that steps up or down a block sends only the two ends of the step, and the straight line between them cuts the block's
     * edge, so a path over the step is accepted too.
     */
    @Override
    public boolean canMove(BodySize size, Position from, Position to) {
        if (canSweep(size, from, to)) {
            return true;
        }
        int top = Math.max(from.y(), to.y());
        var start = new Position(from.x(), top, from.z());
        var end = new Position(to.x(), top, to.z());
        if (!canSweep(size, from, start) || !canSweep(size, end, to)) {
            return false;
        }
        return fits(size, end)
                && (canSweep(size, start, end)
                        || turnsCorner(size, start, new Position(to.x(), top, from.z()), end)
                        || turnsCorner(size, start, new Position(from.x(), top, to.z()), end));
    }

    private boolean turnsCorner(BodySize size, Position from, Position corner, Position to) {
        return from.groundDistance(to) <= CORNER_BLOCKS && canSweep(size, from, corner) && canSweep(size, corner, to);
    }

    /** Blocks have no slopes to slide down. */
    @Override
    public double slideBlocks(BodySize size, Position from, Position to) {
        return 0;
    }

    /** Blocks are climbed by jumping. */
    @Override
    public double climbBlocks(Position from, Position to) {
        return 0;
    }

    @Override
    public int bottomY() {
        return 0;
    }

    @Override
    public Position alignToFloor(Position point) {
        return new Position(point.x(), point.cellY() * Position.BLOCK, point.z());
    }

    /** A body below the terrain's range counts as buried if there is ground over it. Otherwise it is falling. */
    @Override
    public boolean isBuried(Body body, Position feet) {
        return !fits(body.size(), feet.y() >= 0 || body.flies() ? feet : new Position(feet.x(), 0, feet.z()));
    }

    /** Blocks change only through edits, which move the bodies that they touch at the time. */
    @Override
    public boolean isDisplaced(Body body, Position feet) {
        return false;
    }

    @Override
    public Position relocate(Body body, Position feet) {
        return nearestFreePosition(body.size(), feet);
    }

    /**
     * Returns whether a client's body can move in a straight line without entering a solid block. The body is shrunk by
     * {@link #SKIN_UNITS}, and cells that it already overlaps are ignored. Always false for a line longer than
     * {@link PathTarget#MAX_BLOCKS}.
     */
    boolean canSweep(BodySize size, Position from, Position to) {
        var core =
                new BodySize(Math.max(1, size.halfWidth() - SKIN_UNITS), Math.max(1, size.height() - 2 * SKIN_UNITS));
        return isClear(core, from.plus(0, SKIN_UNITS, 0), to.plus(0, SKIN_UNITS, 0));
    }

    /**
     * Like {@link #canSweep}, but uses the body's full size. A line that takes more than {@link #MAX_READS_AT_ONCE}
     * reads counts as blocked.
     */
    boolean isClear(BodySize size, Position from, Position to) {
        if (!from.isWithin(PathTarget.MAX_BLOCKS, to)) {
            return false;
        }
        long lastRead = work.reads() + MAX_READS_AT_ONCE;
        var sweep = new BoxSweep(size, from, to);
        while (sweep.advance()) {
            if (sweep.hasGrown() && (work.reads() > lastRead || entersSolid(sweep.x, sweep.y, sweep.z))) {
                return false;
            }
        }
        return true;
    }

    /** Returns whether the cells that the moving box has just entered include a solid block. */
    boolean entersSolid(BoxSweep.Axis x, BoxSweep.Axis y, BoxSweep.Axis z) {
        return (x.grew && anyCellHas(SOLID, x.front(), y.min, z.min, x.front(), y.max, z.max))
                || (y.grew && anyCellHas(SOLID, x.min, y.front(), z.min, x.max, y.front(), z.max))
                || (z.grew && anyCellHas(SOLID, x.min, y.min, z.front(), x.max, y.max, z.front()));
    }

    @Override
    public @Nullable Position nearestPlace(Body body, Cell cell, int radius) {
        var rules = rulesFor(body);
        var nearby = body.needsFloor() ? null : rules.nearestInCube(cell, radius);
        return nearby != null || !body.walks() ? nearby : nearestOnFloor(body.size(), cell, radius, rules::canOccupy);
    }

    /**
     * Returns the center of the cell's floor if it suits the body, or else the nearest floor that does within
     * the radius, at any height, or null. For a large body the search stops after {@link #MAX_READS_AT_ONCE} reads and
     * returns the best so far.
     */
    private @Nullable Position nearestOnFloor(BodySize size, Cell cell, int radius, Predicate<Position> suits) {
        var wanted = Position.floorOf(cell);
        if (suits.test(wanted)) {
            return wanted;
        }
        Position best = null;
        long lastRead = Body.isLarge(size) ? work.reads() + MAX_READS_AT_ONCE : Long.MAX_VALUE;
        for (int ring = 0; ring <= radius && (best == null || best.distance(wanted) > ring - 0.5); ring++) {
            for (int dx = -ring; dx <= ring; dx++) {
                for (int dz = -ring; dz <= ring; dz += Math.abs(dx) == ring ? 1 : 2 * ring) {
                    best = nearestFloor(size, cell.x() + dx, cell.z() + dz, wanted, best, lastRead, suits);
                }
            }
        }
        return best;
    }

    private @Nullable Position nearestFloor(
            BodySize size,
            int x,
            int z,
            Position wanted,
            @Nullable Position best,
            long lastRead,
            Predicate<Position> suits) {
        // A body that is an even number of cells wide needs the least room when it stands on a corner.
        int toCorner = StepRules.cellsAcross(size) % 2 == 0 ? Position.BLOCK / 2 : 0;
        work.countReads(Column.CHUNKS);
        for (int y = Column.HEIGHT; work.reads() <= lastRead && (y = terrain.floorAtOrBelow(x, y, z, 0)) >= 0; y--) {
            var middle = Position.floorOf(x, y, z);
            var place = suits.test(middle) ? middle : middle.plus(toCorner, 0, toCorner);
            boolean nearer = best == null || place.distanceSquared(wanted) < best.distanceSquared(wanted);
            best = nearer && suits.test(place) ? place : best;
        }
        return best;
    }

    @Override
    public Position fallDestination(BodySize size, Position feet) {
        var cells = size.cellsAt(feet);
        int floor = 0;
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                var column = terrain.column(x >> 4, z >> 4);
                if (column != null) {
                    floor = Math.max(floor, column.highest(SOLID, x, feet.cellY() - 1, z, floor) + 1);
                    work.countReads(1
                            + READS_PER_COLUMN
                            + Math.max(0, Math.min(feet.cellY(), column.top()) - floor) / 4);
                }
            }
        }
        return new Position(feet.x(), floor == 0 ? Math.min(feet.y(), VOID_Y) : floor * Position.BLOCK, feet.z());
    }

    @Override
    public Position lowestFitAbove(BodySize size, Position feet) {
        var place = new Position(feet.x(), Math.max(0, feet.y()), feet.z());
        var cells = size.cellsAt(place);
        // Layers are tested from the head down, so that a solid layer lifts the body past itself in one move.
        int clearUpTo = cells.min().y() - 1;
        for (int y = cells.max().y(); y > clearUpTo; y--) {
            if (anyCellHas(
                    SOLID,
                    cells.min().x(),
                    y,
                    cells.min().z(),
                    cells.max().x(),
                    y,
                    cells.max().z())) {
                clearUpTo = cells.max().y();
                place = new Position(feet.x(), (y + 1) * Position.BLOCK, feet.z());
                cells = size.cellsAt(place);
                y = cells.max().y() + 1;
            }
        }
        return place;
    }

    @Override
    public Position nearestFreePosition(BodySize size, Position buried) {
        long lastRead = work.reads() + MAX_READS_AT_ONCE;
        var best = lowestFitAbove(size, buried);
        var grid = new NavGrid(this, rulesFor(new Body(size, MoveMode.WALK)));
        var center = grid.center(grid.nearest(new Position(buried.x(), 0, buried.z())));
        for (int dx = -ASIDE_BLOCKS; dx <= ASIDE_BLOCKS; dx++) {
            for (int dz = -ASIDE_BLOCKS; dz <= ASIDE_BLOCKS; dz++) {
                var aside = center.plus(dx * Position.BLOCK, buried.y(), dz * Position.BLOCK);
                if (work.reads() <= lastRead && terrain.isResident(size.cellsAt(aside))) {
                    var room = lowestFitAbove(size, aside);
                    best = room.distanceSquared(buried) < best.distanceSquared(buried) ? room : best;
                }
            }
        }
        return best;
    }
}
