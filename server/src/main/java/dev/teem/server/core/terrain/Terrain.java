package dev.teem.server.core.terrain;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.geometry.TerrainLoader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The voxel terrain of one space. Only the columns that have been requested are in memory (resident). All other
 * columns, and all cells outside y 0 to 255, read as air. Reading never starts a load; only {@code requestLoad} does.
 * For the tick thread only.
 */
public final class Terrain implements TerrainLoader {
    /** Staged fills are applied once they have changed this many chunks. An unpacked chunk takes 16 KiB. */
    public static final int MAX_STAGED_CHUNKS = 256;

    private TerrainDefinition definition;
    private final Generator generator;
    private final ColumnCache cache;
    private final Edits edits;

    public Terrain(
            String space,
            TerrainDefinition definition,
            long seed,
            Clock clock,
            DirtyTracker dirtyTracker,
            ColumnScheduler scheduler,
            Consumer<Event> hosts) {
        this.definition = definition;
        generator = new Generator(definition, seed);
        cache = new ColumnCache(space, generator, clock, dirtyTracker, scheduler, hosts);
        edits = new Edits(cache);
    }

    public Generator generator() {
        return generator;
    }

    @Override
    public boolean requestLoad(Box cells) {
        return requestLoad(cells, LoadPriority.SIMULATION);
    }

    @Override
    public boolean requestLoadForPlayer(Box cells) {
        return requestLoad(cells, LoadPriority.PLAYER);
    }

    @Override
    public int requestCost(Box cells) {
        return cells.sizeX() * cells.sizeZ() / (Chunk.SIDE * Chunk.SIDE);
    }

    /** Requests the terrain under a rectangle of cells, and returns whether all of it is resident. */
    public boolean requestLoad(int minX, int minZ, int maxX, int maxZ) {
        boolean resident = true;
        for (int x = minX; x <= maxX; x = (x | 15) + 1) {
            for (int z = minZ; z <= maxZ; z = (z | 15) + 1) {
                resident &= requestLoad(x, z);
            }
        }
        return resident;
    }

    public boolean requestLoad(Box cells, LoadPriority priority) {
        boolean resident = true;
        for (int x = cells.min().x() >> 4; x <= cells.max().x() >> 4; x++) {
            for (int z = cells.min().z() >> 4; z <= cells.max().z() >> 4; z++) {
                resident &= cache.requestLoad(x, z, priority);
            }
        }
        return resident;
    }

    public boolean requestLoad(int cellX, int cellZ) {
        return requestColumnLoad(cellX >> 4, cellZ >> 4, LoadPriority.SIMULATION);
    }

    boolean requestColumnLoad(int columnX, int columnZ, LoadPriority priority) {
        return cache.requestLoad(columnX, columnZ, priority);
    }

    int queuedLoads() {
        return cache.queuedLoads();
    }

    @Override
    public long revision() {
        return cache.revision();
    }

    /** Releases the terrain's memory when its space is unloaded. */
    public void close() {
        cache.close();
    }

    boolean isClosed() {
        return cache.isClosed();
    }

    /**
     * Generates the missing columns under a box on the tick thread. This is for the one case that cannot wait for a
     * worker: a command batch that edits a space it has just created, for which nothing can be on disk.
     */
    public void generateNow(Box cells) {
        for (int x = cells.min().x() >> 4; x <= cells.max().x() >> 4; x++) {
            for (int z = cells.min().z() >> 4; z <= cells.max().z() >> 4; z++) {
                cache.generateNow(x, z);
            }
        }
    }

    @Override
    public boolean isResident(Box cells) {
        return !anyMissing(cells, false);
    }

    @Override
    public boolean awaitsLoad(Box cells) {
        return anyMissing(cells, true);
    }

    private boolean anyMissing(Box cells, boolean exceptAwaitingHost) {
        for (int x = cells.min().x() >> 4; x <= cells.max().x() >> 4; x++) {
            for (int z = cells.min().z() >> 4; z <= cells.max().z() >> 4; z++) {
                if (column(x, z) == null && !(exceptAwaitingHost && isAwaitingHost(x, z))) {
                    return true;
                }
            }
        }
        return false;
    }

    public @Nullable Column column(int columnX, int columnZ) {
        return cache.column(columnX, columnZ);
    }

    /**
     * Delivers the result of a {@link ColumnLoad}. A result that is no longer awaited is ignored.
     *
     * @param column null if a host supplies this terrain and nothing is saved, in which case the hosts are asked
     *     for the column
     * @param editedMask a bit for each chunk that came from the disk
     */
    public void onColumnLoaded(int columnX, int columnZ, long loadId, @Nullable Column column, int editedMask) {
        cache.onColumnLoaded(columnX, columnZ, loadId, column, editedMask);
    }

    public boolean isAwaitingHost(int columnX, int columnZ) {
        return cache.isAwaitingHost(columnX, columnZ);
    }

    /** Returns the lowest corners of the columns that a host has yet to supply, oldest first. */
    public List<Cell> columnsAwaitingHost() {
        return cache.originsAwaitingHost();
    }

    /**
     * Evicts the columns that have not been requested for 10 s, unless {@code columnIsWatched} accepts them. The
     * predicate receives the key of the column's region at y 0.
     */
    public void evictIdle(LongPredicate columnIsWatched) {
        cache.evictIdle(columnIsWatched);
    }

    /** How many columns are resident. */
    public int columnCount() {
        return cache.residentCount();
    }

    /** Returns whether no column is resident, loading or awaited from a host. */
    public boolean isEmpty() {
        return cache.isEmpty();
    }

    /** Returns the columns that have become resident since the last call. */
    public List<ColumnArrival> takeArrivals() {
        return cache.takeArrivals();
    }

    boolean isTileEmpty(int tileShift, int cellX, int cellZ) {
        return cache.isTileEmpty(tileShift, cellX, cellZ);
    }

    public Block blockAt(int x, int y, int z) {
        return columnOrAirAt(x, z).at(x, y, z);
    }

    public Block blockAt(Cell cell) {
        return blockAt(cell.x(), cell.y(), cell.z());
    }

    public boolean is(BlockFlag flag, int x, int y, int z) {
        return columnOrAirAt(x, z).is(flag, x, y, z);
    }

    public boolean any(BlockFlag flag, Box cells) {
        var min = cells.min();
        var max = cells.max();
        return any(flag, min.x(), min.y(), min.z(), max.x(), max.y(), max.z());
    }

    /** Returns whether any block between two corners, both included, has the flag. */
    public boolean any(BlockFlag flag, int minX, int minY, int minZ, int maxX, int maxY, int maxZ) {
        for (int x = minX; x <= maxX; x = (x | 15) + 1) {
            int xMask = (2 << (Math.min(maxX, x | 15) & 15)) - (1 << (x & 15));
            for (int z = minZ; z <= maxZ; z++) {
                var column = columnOrAirAt(x, z);
                int highest = Math.min(maxY, column.top() - 1);
                for (int y = Math.max(0, minY); y <= highest; y++) {
                    if ((column.chunk(y >> 4).row(flag, y, z) & xMask) != 0) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /**
     * Returns the highest y, from {@code y} down to {@code minY}, whose cell is not solid and has a solid cell under
     * it, or -1 if there is none.
     */
    public int floorAtOrBelow(int x, int y, int z, int minY) {
        var column = columnOrAirAt(x, z);
        int open = y;
        while (open >= minY && column.is(BlockFlag.SOLID, x, open, z)) {
            open--;
        }
        int ground = open < minY ? -1 : column.highest(BlockFlag.SOLID, x, open, z, Math.max(1, minY) - 1);
        return ground < 0 ? -1 : ground + 1;
    }

    /** Returns the flags of all blocks in the columns under a rectangle of cells, for {@link BlockFlag#isIn}. */
    public int flagsOfColumns(int minX, int minZ, int maxX, int maxZ) {
        int flags = 0;
        for (int x = minX; x <= maxX; x = (x | 15) + 1) {
            for (int z = minZ; z <= maxZ; z = (z | 15) + 1) {
                flags |= columnOrAirAt(x, z).flags;
            }
        }
        return flags;
    }

    /** Whether there is no opaque block above a cell. */
    public boolean isUnderSky(Cell cell) {
        var column = columnOrAirAt(cell.x(), cell.z());
        return column.highest(BlockFlag.OPAQUE, cell.x(), Column.HEIGHT, cell.z(), cell.y() + 1) < 0;
    }

    public String biomeAt(Cell cell) {
        return definition.biomeAt(cell.x(), cell.y(), cell.z());
    }

    /** Replaces the biomes with those of a new definition, which must generate the same blocks. */
    public void setBiomes(TerrainDefinition sameBlocks) {
        definition = sameBlocks;
    }

    /**
     * Returns whether every cell of a box holds the given block, taking staged fills into account. Blocks are compared
     * by name.
     */
    public boolean isFilledWith(Box cells, Block block) {
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                var builder = edits.stagedBuilderOf(x >> 4, z >> 4);
                for (int y = cells.min().y(); y <= cells.max().y(); y++) {
                    var found = builder == null ? blockAt(x, y, z) : builder.blockAt(x, y, z);
                    if (!found.name().equals(block.name())) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Sets every cell of a box, all of whose columns must be resident. */
    public void fill(Box cells, Block block) {
        stageFill(cells, block);
        applyStagedFills();
    }

    /**
     * Fills a box without packing its chunks yet, so that many fills of one chunk pack it once. Only
     * {@link #isFilledWith} sees a staged fill: call {@link #applyStagedFills} before anything else reads or sets
     * blocks.
     *
     * @return how many more chunks must be packed because of this fill
     */
    public int stageFill(Box cells, Block block) {
        return edits.stage(cells, block);
    }

    public void applyStagedFills() {
        edits.applyStaged();
    }

    /**
     * Replaces a whole column, resident or not. If a host supplies this terrain and the column was not resident, the
     * definition's fills and models are applied to it.
     */
    public void put(int columnX, int columnZ, Column column) {
        boolean firstSupply = generator.isHosted() && column(columnX, columnZ) == null;
        edits.put(columnX, columnZ, firstSupply ? generator.overlay(column, columnX, columnZ) : column);
    }

    /** Returns boxes that cover everything that has changed since the last call. */
    public List<Box> takeEditedBoxes() {
        return edits.takeBoxes();
    }

    /** Returns the resident chunks that have changed since the last call, in the order of their first edit. */
    public List<ChunkEdit> takeChunkEdits() {
        return edits.takeChunkEdits();
    }

    private Column columnOrAirAt(int cellX, int cellZ) {
        var column = cache.column(cellX >> 4, cellZ >> 4);
        return column == null ? Column.AIR : column;
    }
}
