package dev.teem.server.core.space;

import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Orders the records of a space's saved creatures for restoring, so that each carrier (a creature that holds others)
 * comes before its passengers. Every creature can then be put where it belongs as soon as it is restored, so a save in
 * the middle of a long restore writes nothing incorrect.
 */
final class RestoreQueue {
    private final Iterator<SavedCreature> unread;
    private final LongPredicate isRestored;
    private final ArrayDeque<SavedCreature> ready = new ArrayDeque<>();
    private final Long2ObjectLinkedOpenHashMap<List<SavedCreature>> waitingByCarrier =
            new Long2ObjectLinkedOpenHashMap<>();
    private final LongSet waitingIds = new LongOpenHashSet();

    /** @param isRestored tests whether the creature with a given id has been restored to the space */
    RestoreQueue(List<SavedCreature> records, LongPredicate isRestored) {
        this.unread = records.iterator();
        this.isRestored = isRestored;
    }

    boolean isEmpty() {
        return !unread.hasNext() && ready.isEmpty() && waitingByCarrier.isEmpty();
    }

    /** Takes one step. Returns a record to restore now, or null if the step only set a passenger aside. */
    @Nullable
    SavedCreature step() {
        if (ready.isEmpty() && !unread.hasNext()) {
            releaseThoseWithoutCarrier();
        }
        boolean wasWaiting = !ready.isEmpty();
        var saved = wasWaiting ? ready.remove() : unread.next();
        long id = saved.snapshot().id();
        long carrier =
                saved.occupancyRecord() == null ? 0 : saved.occupancyRecord().carrier();
        if (!wasWaiting && carrier != 0 && !isRestored.test(carrier)) {
            waitingByCarrier
                    .computeIfAbsent(carrier, (long unused) -> new ArrayList<>())
                    .add(saved);
            waitingIds.add(id);
            return null;
        }
        waitingIds.remove(id);
        releasePassengersOf(id);
        return saved;
    }

    /**
     * Unblocks the passengers whose carrier is missing. Once all records have been read, a carrier that is not itself
     * waiting will never be restored.
     */
    private void releaseThoseWithoutCarrier() {
        for (long carrier : waitingByCarrier.keySet().toLongArray()) {
            if (!waitingIds.contains(carrier)) {
                releasePassengersOf(carrier);
            }
        }
        if (ready.isEmpty()) { // Only damaged records can make carriers hold each other.
            releasePassengersOf(waitingByCarrier.firstLongKey());
        }
    }

    private void releasePassengersOf(long carrier) {
        var passengers = waitingByCarrier.remove(carrier);
        if (passengers != null) {
            ready.addAll(passengers);
        }
    }
}
