package dev.teem.server.core.terrain;

import dev.teem.server.core.base.LoadRequest;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/**
 * Decides when terrain columns (the chunks on 16 by 16 blocks of ground) start loading into memory, for all spaces of a
 * world, and tracks the memory that terrain uses.
 *
 * <p>Only a limited amount of work is given to the worker threads at a time. The other loads wait here, where they can
 * still be cancelled or overtaken: the ground around players goes first, and then the spaces take turns. For the tick
 * thread only.
 */
public final class ColumnScheduler {
    /** The most work that the worker threads are given at once, in the units of {@link Generator#cost}. */
    public static final int MAX_COST_IN_FLIGHT = 4096;

    /** One space's loads that have not started yet, oldest first. */
    static final class SpaceQueue {
        private final ArrayDeque<ColumnCache.Slot> slots = new ArrayDeque<>(0);

        int size() {
            return slots.size();
        }
    }

    private final Consumer<LoadRequest> loads;
    private final long maxBytes;
    private final ArrayDeque<ColumnCache.Slot> playerLoads = new ArrayDeque<>();
    private final ArrayDeque<SpaceQueue> spacesInTurn = new ArrayDeque<>();
    private final Long2IntOpenHashMap costByLoadId = new Long2IntOpenHashMap();
    private int costInFlight;
    private long bytes;

    /** Creates a scheduler that limits terrain to a third of the heap. */
    public ColumnScheduler(Consumer<LoadRequest> loads, long heapBytes) {
        this.loads = loads;
        this.maxBytes = heapBytes / 3;
    }

    public long maxBytes() {
        return maxBytes;
    }

    /** Estimates the memory of all columns that are in memory, queued or loading. */
    public long bytes() {
        return bytes;
    }

    /** Whether the memory for terrain has room for another column of this priority. */
    public boolean hasRoomFor(LoadPriority priority) {
        return bytes < maxBytes / 8 * priority.eighthsOfMemory;
    }

    void addBytes(long change) {
        bytes += change;
    }

    /** Starts a load now if no other is waiting and the workers have room. Otherwise it joins its space's queue. */
    void request(ColumnCache.Slot slot, SpaceQueue queue) {
        if (costInFlight < MAX_COST_IN_FLIGHT && playerLoads.isEmpty() && spacesInTurn.isEmpty()) {
            start(slot);
            return;
        }
        if (queue.slots.isEmpty()) {
            spacesInTurn.add(queue);
        }
        queue.slots.add(slot);
    }

    /** Moves a waiting load ahead of all those that are not for a player. */
    void expedite(ColumnCache.Slot slot) {
        playerLoads.add(slot);
    }

    /** Starts as many waiting loads as the workers have room for. Call it at the end of each tick. */
    public void startWaitingLoads() {
        while (costInFlight < MAX_COST_IN_FLIGHT && !playerLoads.isEmpty()) {
            start(playerLoads.remove());
        }
        while (costInFlight < MAX_COST_IN_FLIGHT && !spacesInTurn.isEmpty()) {
            var queue = spacesInTurn.remove();
            start(queue.slots.remove());
            if (!queue.slots.isEmpty()) {
                spacesInTurn.add(queue);
            }
        }
    }

    private void start(ColumnCache.Slot slot) {
        var load = slot.startOrCancel();
        if (load != null) {
            int cost = load.generator().cost();
            costByLoadId.put(load.loadId(), cost);
            costInFlight += cost;
            loads.accept(load);
        }
    }

    /** Releases a finished load's share of the work in flight. It must be called for every answer, even a stale one. */
    public void onLoadFinished(long loadId) {
        costInFlight -= costByLoadId.remove(loadId);
    }
}
