package dev.teem.server.core.navigation;

import static dev.teem.server.core.terrain.Matter.CLIMBABLE;
import static dev.teem.server.core.terrain.Matter.LIQUID;
import static dev.teem.server.core.terrain.Matter.SOLID;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/** Where a body can be. It asks for no terrain, and takes what is not resident for air unless it says otherwise. */
public final class Footing {
    /** How far a body may sink into a block, in units, since clients round their positions. */
    private static final int SKIN = 4;

    /** How far from something a body may be and still touch it, in units. */
    private static final int TOUCH = 16;

    private final Terrain terrain;

    public Footing(Terrain terrain) {
        this.terrain = terrain;
    }

    /** Whether the body overlaps no solid block. */
    public boolean fits(Size size, Position feet) {
        return !terrain.any(SOLID, size.cellsAt(feet));
    }

    boolean isWet(Size size, Position feet) {
        return terrain.any(LIQUID, size.cellsAt(feet));
    }

    /** Whether the place is resident, dry, clear and on solid ground: under all of a body that is wider than a cell. */
    public boolean canStand(Size size, Position feet) {
        var cells = size.cellsAt(feet);
        if (feet.y() % Position.BLOCK != 0 || !terrain.isResident(cells) || !fits(size, feet) || isWet(size, feet)) {
            return false;
        }
        int floors = floorsUnder(cells, feet.cellY());
        return size.widthInBlocks() > 1 ? floors == cells.sizeX() * cells.sizeZ() : floors > 0;
    }

    /** Whether the body touches ground, liquid or something climbable. The side of a wall does not hold it. */
    public boolean isHeld(Size size, Position feet) {
        var near = new Size(size.halfWidth() + TOUCH, size.height() + 2 * TOUCH).cellsAt(feet.plus(0, -TOUCH, 0));
        int level = (feet.y() + TOUCH) >> 8;
        return (level > near.min().y() && floorsUnder(near, level) > 0)
                || terrain.any(LIQUID, near)
                || terrain.any(CLIMBABLE, near);
    }

    private int floorsUnder(Box cells, int y) {
        int floors = 0;
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                floors += terrain.is(SOLID, x, y - 1, z) && !terrain.is(SOLID, x, y, z) ? 1 : 0;
            }
        }
        return floors;
    }

    /**
     * Whether a client's body can move in a straight line through no solid block, but for its skin and the cells that it
     * is already in. Never for more than {@link Goal#MAX_BLOCKS}.
     */
    public boolean canSweep(Size size, Position from, Position to) {
        var core = new Size(Math.max(1, size.halfWidth() - SKIN), Math.max(1, size.height() - 2 * SKIN));
        return isClear(core, from.plus(0, SKIN, 0), to.plus(0, SKIN, 0));
    }

    /** As {@link #canSweep}, with no skin. */
    boolean isClear(Size size, Position from, Position to) {
        if (!from.isWithin(Goal.MAX_BLOCKS, to)) {
            return false;
        }
        var first = size.cellsAt(from);
        var sweep = new Sweep(size, from, to);
        while (sweep.advance()) {
            if (sweep.hasEntered() && meetsSolidOutside(first, sweep.x, sweep.y, sweep.z)) {
                return false;
            }
        }
        return true;
    }

    private boolean meetsSolidOutside(Box ignored, Sweep.Axis xs, Sweep.Axis ys, Sweep.Axis zs) {
        if (!terrain.any(SOLID, xs.min, ys.min, zs.min, xs.max, ys.max, zs.max)) {
            return false;
        }
        for (int x = xs.min; x <= xs.max; x++) {
            for (int z = zs.min; z <= zs.max; z++) {
                for (int y = ys.min; y <= ys.max; y++) {
                    if (!ignored.contains(x, y, z) && terrain.is(SOLID, x, y, z)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** The middle of a cell's floor if the body can stand there, or else the nearest such place at any height. */
    public @Nullable Position nearestStandable(Size size, Cell cell, int radius) {
        var wanted = Position.floorOf(cell);
        if (canStand(size, wanted)) {
            return wanted;
        }
        Position best = null;
        for (int ring = 0; ring <= radius && (best == null || best.distance(wanted) > ring - 0.5); ring++) {
            for (int dx = -ring; dx <= ring; dx++) {
                for (int dz = -ring; dz <= ring; dz += Math.abs(dx) == ring ? 1 : 2 * ring) {
                    best = nearestFloor(size, cell.x() + dx, cell.z() + dz, wanted, best);
                }
            }
        }
        return best;
    }

    private @Nullable Position nearestFloor(Size size, int x, int z, Position wanted, @Nullable Position best) {
        // A body that is an even number of cells wide needs the least room when it stands on a corner.
        int toCorner = Tread.cellsAcross(size) % 2 == 0 ? Position.BLOCK / 2 : 0;
        for (int y = Column.HEIGHT; (y = terrain.floorAtOrBelow(x, y, z, 0)) >= 0; y--) {
            var middle = Position.floorOf(x, y, z);
            var place = canStand(size, middle) ? middle : middle.plus(toCorner, 0, toCorner);
            boolean nearer = best == null || place.distanceSquared(wanted) < best.distanceSquared(wanted);
            best = nearer && canStand(size, place) ? place : best;
        }
        return best;
    }

    /** Where the body comes to rest when it falls: at y 0 if nothing stops it. */
    public Position landing(Size size, Position feet) {
        var cells = size.cellsAt(feet);
        int floor = 0;
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                var column = terrain.column(x >> 4, z >> 4);
                if (column != null) {
                    floor = Math.max(floor, column.highest(SOLID, x, feet.cellY() - 1, z, floor) + 1);
                }
            }
        }
        return new Position(feet.x(), floor * Position.BLOCK, feet.z());
    }

    /** The lowest place at or straight above a point where the body fits. */
    public Position roomAbove(Size size, Position feet) {
        var place = new Position(feet.x(), Math.max(0, feet.y()), feet.z());
        while (!fits(size, place)) {
            place = new Position(feet.x(), (place.cellY() + 1) * Position.BLOCK, feet.z());
        }
        return place;
    }
}
