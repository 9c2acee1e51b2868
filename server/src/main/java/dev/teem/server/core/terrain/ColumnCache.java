package dev.teem.server.core.terrain;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.TickQueue;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which terrain columns (the chunks on 16 by 16 blocks of ground) of one space are in memory (resident). A
 * column is first queued, then loading, then possibly waiting for a host (the studio's game logic) to supply it, then
 * resident, and finally evicted. A queued column that is no longer being requested is never loaded.
 */
final class ColumnCache {
    /**
     * Resident columns are counted per tile of 2^shift blocks a side, largest first, so that rays can skip areas where
     * nothing is loaded.
     */
    static final int[] TILE_SHIFTS = {15, 9};

    private static final int IDLE_SECONDS = 10;
    private static final int WATCHED_RECHECK_SECONDS = 5;

    /** A queued load is cancelled if nobody has asked for its column in this time. */
    private static final int CANCEL_SECONDS = 2;

    /**
     * Once a space has this many loads queued, it accepts only loads for players. Other callers have to repeat their
     * requests.
     */
    static final int MAX_QUEUED_LOADS = 4096;

    /** The size in bytes of a slot and its entries in this class's tables and queues, without its column. */
    private static final int SLOT_BYTES = 160;

    /** The cache entry of one column, from its first request until its eviction. */
    final class Slot implements DirtyTracker.Saveable {
        final int columnX;
        final int columnZ;
        private @Nullable Column column;
        private boolean loading = true;
        private boolean queued;
        private boolean expedited;
        private int bytes;
        private boolean unsaved;
        private int editedMask;
        private long lastRequestedTick = clock.now();

        /**
         * Identifies this slot's load. It is unique, so an answer meant for an earlier space of the same name cannot
         * match it.
         */
        private final long loadId = clock.nextSequenceNumber();

        private Slot(int columnX, int columnZ) {
            this.columnX = columnX;
            this.columnZ = columnZ;
        }

        @Override
        public void save(DirtyTracker dirtyTracker) {
            if (unsaved) {
                unsaved = false;
                dirtyTracker.put(new SavedColumn(space, columnX, columnZ, editedMask, requireNonNull(column)));
            }
        }

        /** Returns the load to start now. Returns null if it has started already, or is no longer wanted and is cancelled. */
        @Nullable
        ColumnLoad startOrCancel() {
            if (!queued || closed) {
                return null;
            }
            queued = false;
            if (clock.hasPassed(lastRequestedTick, CANCEL_SECONDS)) {
                evict(this);
                return null;
            }
            return new ColumnLoad(space, generator, columnX, columnZ, loadId);
        }

        private void setColumnBytes(int columnBytes) {
            scheduler.addBytes((long) SLOT_BYTES + columnBytes - bytes);
            bytes = SLOT_BYTES + columnBytes;
        }

        private Cell origin() {
            return new Cell(columnX * Chunk.SIDE, 0, columnZ * Chunk.SIDE);
        }
    }

    private final String space;
    private final Generator generator;
    private final Clock clock;
    private final DirtyTracker dirtyTracker;
    private final ColumnScheduler scheduler;
    private final ColumnScheduler.SpaceQueue queue = new ColumnScheduler.SpaceQueue();
    private final Consumer<Event> hosts;
    private final Long2ObjectOpenHashMap<Slot> slots = new Long2ObjectOpenHashMap<>(2);
    private final Long2IntOpenHashMap residentByTile = new Long2IntOpenHashMap(2);
    private final Set<Slot> awaitingHost = new LinkedHashSet<>(2);
    private final TickQueue<Slot> idleChecks = new TickQueue<>();
    private final List<Slot> arrivals = new ArrayList<>();
    private @Nullable Slot lastFound;
    private int residentCount;
    private long revision;
    private boolean closed;

    ColumnCache(
            String space,
            Generator generator,
            Clock clock,
            DirtyTracker dirtyTracker,
            ColumnScheduler scheduler,
            Consumer<Event> hosts) {
        this.space = space;
        this.generator = generator;
        this.clock = clock;
        this.dirtyTracker = dirtyTracker;
        this.scheduler = scheduler;
        this.hosts = hosts;
        this.revision = clock.nextSequenceNumber();
    }

    @Nullable
    Column column(int columnX, int columnZ) {
        var slot = find(columnX, columnZ);
        return slot == null ? null : slot.column;
    }

    /**
     * Returns whether a column is resident. If it is not, its load is requested, unless the queue or the memory is
     * full.
     */
    boolean requestLoad(int columnX, int columnZ, LoadPriority priority) {
        var slot = find(columnX, columnZ);
        if (slot != null && slot.column != null) {
            slot.lastRequestedTick = clock.now();
            return true;
        }
        enqueueLoad(slot, columnX, columnZ, priority);
        return false;
    }

    private void enqueueLoad(@Nullable Slot existing, int columnX, int columnZ, LoadPriority priority) {
        boolean forPlayer = priority == LoadPriority.PLAYER;
        var slot = existing;
        if (slot == null) {
            if (closed || !scheduler.hasRoomFor(priority) || (!forPlayer && queue.size() >= MAX_QUEUED_LOADS)) {
                return;
            }
            slot = createSlot(columnX, columnZ);
            slot.queued = true;
            slot.setColumnBytes(generator.expectedColumnBytes());
            if (!forPlayer) {
                scheduler.request(slot, queue);
            }
        }
        slot.lastRequestedTick = clock.now();
        if (forPlayer && slot.queued && !slot.expedited) {
            slot.expedited = true;
            scheduler.expedite(slot);
        }
    }

    /**
     * Generates a column on this thread and treats it as the answer to its load, whether or not a load was requested.
     * Does nothing if the column's load has already finished.
     */
    void generateNow(int columnX, int columnZ) {
        var slot = find(columnX, columnZ);
        if (slot == null) {
            slot = createSlot(columnX, columnZ);
        }
        if (slot.loading) {
            var column = generator.isHosted() ? null : generator.generate(columnX, columnZ);
            onColumnLoaded(columnX, columnZ, slot.loadId, column, 0);
        }
    }

    void onColumnLoaded(int columnX, int columnZ, long loadId, @Nullable Column column, int editedMask) {
        scheduler.onLoadFinished(loadId);
        var slot = find(columnX, columnZ);
        if (slot == null || !slot.loading || slot.loadId != loadId) {
            return;
        }
        if (column == null) {
            endLoading(slot);
            slot.setColumnBytes(0);
            awaitingHost.add(slot);
            hosts.accept(new ColumnWanted(slot.origin()));
        } else {
            slot.editedMask = editedMask;
            makeResident(slot, column);
        }
    }

    /**
     * Makes a column resident, replacing whatever was there or still loading, and marks its edited chunks for saving.
     */
    void store(int columnX, int columnZ, Column column, int editedMask) {
        var slot = find(columnX, columnZ);
        if (slot == null) {
            slot = createSlot(columnX, columnZ);
        }
        makeResident(slot, column);
        slot.editedMask |= editedMask;
        slot.unsaved = true;
        revision = clock.nextSequenceNumber();
        dirtyTracker.markDirty(slot);
    }

    void evictIdle(LongPredicate columnIsWatched) {
        for (Slot slot; (slot = idleChecks.poll(clock.now())) != null; ) {
            if (!clock.hasPassed(slot.lastRequestedTick, IDLE_SECONDS)) {
                idleChecks.add(slot.lastRequestedTick + clock.secondsToTicks(IDLE_SECONDS), slot);
            } else if (columnIsWatched.test(Regions.key(slot.columnX >> 2, 0, slot.columnZ >> 2))) {
                idleChecks.add(clock.now() + clock.secondsToTicks(WATCHED_RECHECK_SECONDS), slot);
            } else {
                evict(slot);
            }
        }
    }

    boolean isAwaitingHost(int columnX, int columnZ) {
        var slot = find(columnX, columnZ);
        return slot != null && !slot.loading && slot.column == null;
    }

    List<Cell> originsAwaitingHost() {
        return awaitingHost.stream().map(Slot::origin).toList();
    }

    List<ColumnArrival> takeArrivals() {
        if (arrivals.isEmpty()) {
            return List.of();
        }
        var taken = arrivals.stream()
                .map(slot -> new ColumnArrival(slot.columnX, slot.columnZ))
                .toList();
        arrivals.clear();
        return taken;
    }

    /** Returns whether the tile that contains a cell has no resident column. */
    boolean isTileEmpty(int tileShift, int cellX, int cellZ) {
        return !residentByTile.containsKey(tileKey(tileShift, cellX, cellZ));
    }

    int residentCount() {
        return residentCount;
    }

    int queuedLoads() {
        return queue.size();
    }

    long revision() {
        return revision;
    }

    /** Releases the memory of all columns from the scheduler's count, and cancels the loads that have not started. */
    void close() {
        closed = true;
        slots.values().forEach(slot -> scheduler.addBytes(-slot.bytes));
    }

    boolean isClosed() {
        return closed;
    }

    boolean isEmpty() {
        return slots.isEmpty();
    }

    private @Nullable Slot find(int columnX, int columnZ) {
        var slot = lastFound;
        if (slot == null || slot.columnX != columnX || slot.columnZ != columnZ) {
            slot = slots.get(key(columnX, columnZ));
            lastFound = slot;
        }
        return slot;
    }

    private Slot createSlot(int columnX, int columnZ) {
        var slot = new Slot(columnX, columnZ);
        slots.put(key(columnX, columnZ), slot);
        return slot;
    }

    private void endLoading(Slot slot) {
        slot.lastRequestedTick = clock.now();
        if (slot.loading) {
            slot.loading = false;
            slot.queued = false;
            idleChecks.add(clock.now() + clock.secondsToTicks(IDLE_SECONDS), slot);
        }
    }

    private void makeResident(Slot slot, Column column) {
        endLoading(slot);
        if (slot.column == null) {
            awaitingHost.remove(slot);
            arrivals.add(slot);
            adjustResidentCount(slot, 1);
        }
        slot.column = column;
        slot.setColumnBytes(generator.ownBytesOf(column));
    }

    private void evict(Slot slot) {
        slots.remove(key(slot.columnX, slot.columnZ));
        awaitingHost.remove(slot);
        lastFound = null;
        scheduler.addBytes(-slot.bytes);
        if (slot.column != null) {
            adjustResidentCount(slot, -1);
        }
        if (slot.unsaved) {
            // The next load of this column must find its edits.
            dirtyTracker.requestCheckpoint();
        }
    }

    private void adjustResidentCount(Slot slot, int change) {
        residentCount += change;
        for (int shift : TILE_SHIFTS) {
            long tile = tileKey(shift, slot.columnX * Chunk.SIDE, slot.columnZ * Chunk.SIDE);
            if (residentByTile.addTo(tile, change) + change == 0) {
                residentByTile.remove(tile);
            }
        }
    }

    private static long key(int columnX, int columnZ) {
        return ((long) columnX << 32) + columnZ;
    }

    private static long tileKey(int shift, int cellX, int cellZ) {
        return Regions.key(cellX >> shift, shift, cellZ >> shift);
    }
}
