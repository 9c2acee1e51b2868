package dev.teem.server.core.terrain;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Computes the light level of a cell, from 0 to 15. No light is stored: it is computed whenever a spawn rule needs it.
 */
public final class Light {
    public static final int DAY = 15;
    public static final int NIGHT = 4;

    /** The distance, in cells, that the brightest block's light reaches. */
    private static final int REACH = DAY - 1;

    private static final List<Cell> SIDES = List.of(
            new Cell(1, 0, 0),
            new Cell(-1, 0, 0),
            new Cell(0, 1, 0),
            new Cell(0, -1, 0),
            new Cell(0, 0, 1),
            new Cell(0, 0, -1));

    /** A block that gives off light, and the level that it would give the queried cell with nothing in the way. */
    private record LightSource(Cell cell, int unobstructedLevel) {}

    private final Terrain terrain;
    private final Clock clock;

    private long reads;

    public Light(Terrain terrain, Clock clock) {
        this.terrain = terrain;
        this.clock = clock;
    }

    /**
     * Returns a cell's light level. This is the higher of the sky's light, if the cell is under open sky, and the best
     * light source's level minus the number of steps to it.
     */
    public int at(Cell cell) {
        var block = terrain.blockAt(cell);
        int sky = clock.isNight() ? NIGHT : DAY;
        int level = Math.max(block.light(), terrain.isUnderSky(cell) ? sky : 0);
        var source = block.opaque() || level >= REACH ? null : brightestSource(cell, level);
        if (source == null) {
            return level;
        }
        return hasDirectPath(cell, source.cell)
                ? source.unobstructedLevel
                : floodFill(cell, level, source.unobstructedLevel);
    }

    /** Returns how many rows and cells have been looked at so far, so that callers can charge a budget. */
    public long reads() {
        return reads;
    }

    /** Returns the box of cells from which a light source could raise a cell's light above {@code level}. */
    public static Box lightSourceRange(Cell cell, int level) {
        return Boxes.around(cell, Math.max(0, REACH - level));
    }

    /**
     * Returns the light source that would light a cell most if nothing were in the way, or null if none could exceed
     * {@code level}.
     */
    private @Nullable LightSource brightestSource(Cell cell, int level) {
        var best = new LightSource(cell, level);
        int reach = REACH - level;
        int highest = Math.min(Column.HEIGHT - 1, cell.y() + reach) >> 4;
        for (int x = (cell.x() - reach) >> 4; x <= (cell.x() + reach) >> 4; x++) {
            for (int z = (cell.z() - reach) >> 4; z <= (cell.z() + reach) >> 4; z++) {
                var column = terrain.column(x, z);
                for (int y = Math.max(0, cell.y() - reach) >> 4; column != null && y <= highest; y++) {
                    if (column.chunk(y).hasLight()) {
                        reads += Chunk.SIDE * Chunk.SIDE / 4;
                        best = brightestSourceIn(column.chunk(y), new Cell(x << 4, y << 4, z << 4), cell, best);
                    }
                }
            }
        }
        return best.unobstructedLevel > level ? best : null;
    }

    private static LightSource brightestSourceIn(Chunk chunk, Cell corner, Cell cell, LightSource best) {
        for (int y = corner.y(); y < corner.y() + Chunk.SIDE; y++) {
            for (int z = corner.z(); z < corner.z() + Chunk.SIDE; z++) {
                int stepsToRow = Math.abs(y - cell.y()) + Math.abs(z - cell.z());
                for (int row = chunk.glowingRow(y, z);
                        row != 0 && DAY - stepsToRow > best.unobstructedLevel;
                        row &= row - 1) {
                    int x = corner.x() + Integer.numberOfTrailingZeros(row);
                    int bestPossibleLevel = chunk.at(x, y, z).light() - stepsToRow - Math.abs(x - cell.x());
                    best = bestPossibleLevel > best.unobstructedLevel
                            ? new LightSource(new Cell(x, y, z), bestPossibleLevel)
                            : best;
                }
            }
        }
        return best;
    }

    /** Tests one of the shortest paths to the light source. In open terrain this avoids the flood fill. */
    private boolean hasDirectPath(Cell from, Cell source) {
        for (var at = from; !at.equals(source); ) {
            if (terrain.is(BlockFlag.OPAQUE, at.x(), at.y(), at.z())) {
                return false;
            }
            int dy = Integer.signum(source.y() - at.y());
            int dx = dy != 0 ? 0 : Integer.signum(source.x() - at.x());
            at = at.plus(dx, dy, dx != 0 || dy != 0 ? 0 : Integer.signum(source.z() - at.z()));
        }
        return true;
    }

    /**
     * Flood-fills outward from a cell, one step at a time, until no source farther away could be brighter. Returns the
     * light level.
     */
    private int floodFill(Cell start, int level, int bestPossibleLevel) {
        var seen = new BitSet();
        var frontier = List.of(start);
        for (int steps = 1; DAY - steps > level && level < bestPossibleLevel; steps++) {
            var next = new ArrayList<Cell>();
            for (var from : frontier) {
                for (var side : SIDES) {
                    var cell = from.plus(side);
                    int bit = (cell.x() & 31) << 10 | (cell.y() & 31) << 5 | (cell.z() & 31);
                    if (!seen.get(bit)) {
                        seen.set(bit);
                        reads += SIDES.size();
                        var block = terrain.blockAt(cell);
                        level = Math.max(level, block.light() - steps);
                        if (!block.opaque()) {
                            next.add(cell);
                        }
                    }
                }
            }
            frontier = next;
        }
        return level;
    }
}
