package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.TickQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the claims (entities' reservations of targets, such as drops or beds) of one space. They are indexed by key,
 * which is what is reserved, and by holder, which is the id of the reserving entity. It also tracks when each claim's
 * lease, the time for which it was granted, runs out.
 */
final class ClaimTable {
    /** Sorts keys by target and then by layer, with the key for the whole target before the keys for its parts. */
    private static final Comparator<ClaimKey> BY_LAYER = Comparator.comparingLong(ClaimKey::target)
            .thenComparing(ClaimKey::building)
            .thenComparing(ClaimKey::layer)
            .thenComparing(ClaimKey::part);

    /**
     * The timer queue cannot cancel entries. Long leases are checked at this interval, so that released claims do not
     * pile up in the queue.
     */
    private static final int MAX_CHECK_INTERVAL_SECONDS = 60;

    private final Clock clock;
    private final NavigableMap<ClaimKey, List<ClaimEntry>> byKey = new TreeMap<>(BY_LAYER);
    private final Long2ObjectOpenHashMap<SortedMap<ClaimKey, ClaimEntry>> byHolder = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<ClaimEntry> leases =
            TickQueue.withFilter((claimEntry, tick) -> claimEntry.checkTick == tick);
    private int size;
    private int leased;

    ClaimTable(Clock clock) {
        this.clock = clock;
    }

    int size() {
        return size;
    }

    boolean hasLeases() {
        return leased > 0;
    }

    @Nullable
    ClaimEntry find(long holder, ClaimKey key) {
        var held = byHolder.get(holder);
        return held == null ? null : held.get(key);
    }

    int countHeldBy(long holder) {
        var held = byHolder.get(holder);
        return held == null ? 0 : held.size();
    }

    boolean holdsAny(long holder) {
        return byHolder.containsKey(holder);
    }

    /** Returns a copy of a holder's entries, sorted by key. */
    List<ClaimEntry> heldBy(long holder) {
        var held = byHolder.get(holder);
        return held == null ? List.of() : List.copyOf(held.values());
    }

    List<ClaimEntry> entriesFor(ClaimKey key) {
        return byKey.getOrDefault(key, List.of());
    }

    /**
     * Returns a copy of the entries for every part and layer of a target. The argument is the key for the whole target
     * on the default layer.
     */
    List<ClaimEntry> entriesForTarget(ClaimKey whole) {
        var found = new ArrayList<ClaimEntry>();
        for (var entry : byKey.tailMap(whole, true).entrySet()) {
            if (!entry.getKey().sharesTargetWith(whole)) {
                break;
            }
            found.addAll(entry.getValue());
        }
        return found;
    }

    Stream<ClaimEntry> all() {
        return byKey.values().stream().flatMap(List::stream);
    }

    /** Whether there is room for a holder that does not have the key yet. */
    boolean hasRoomFor(long holder, ClaimKey key, int capacity) {
        if (entriesFor(key).size() >= capacity) {
            return false;
        }
        if (!key.isWhole()) {
            return areAllHeldBy(holder, entriesFor(key.toWhole()));
        }
        for (var entry : byKey.tailMap(key, false).entrySet()) {
            if (!entry.getKey().toWhole().equals(key)) {
                break;
            }
            if (!areAllHeldBy(holder, entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static boolean areAllHeldBy(long holder, List<ClaimEntry> entries) {
        return entries.stream().allMatch(claimEntry -> claimEntry.holder == holder);
    }

    /** Adds an entry that has no lease yet. */
    ClaimEntry add(long holder, ClaimKey key) {
        var claimEntry = new ClaimEntry(holder, key);
        var held = byHolder.computeIfAbsent(holder, (long unused) -> new TreeMap<>());
        Invariant.check(held.put(key, claimEntry) == null, "a holder was given one key twice");
        byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(claimEntry);
        size++;
        return claimEntry;
    }

    void remove(ClaimEntry claimEntry) {
        endLease(claimEntry);
        var held = byHolder.get(claimEntry.holder);
        held.remove(claimEntry.key);
        if (held.isEmpty()) {
            byHolder.remove(claimEntry.holder);
        }
        var sharing = entriesFor(claimEntry.key);
        sharing.remove(claimEntry);
        if (sharing.isEmpty()) {
            byKey.remove(claimEntry.key);
        }
        size--;
    }

    /** Starts a new lease on an entry. If two leases are given on one tick, the longer is kept. */
    void lease(ClaimEntry claimEntry, int ttlTicks) {
        long expiresTick = clock.now() + ttlTicks;
        if (!claimEntry.isLeased()) {
            leased++;
        } else if (claimEntry.leasedOnTick == clock.now()) {
            expiresTick = Math.max(expiresTick, claimEntry.expiresTick);
        }
        claimEntry.expiresTick = expiresTick;
        claimEntry.leasedOnTick = clock.now();
        if (expiresTick < claimEntry.checkTick) {
            queueCheck(claimEntry);
        }
    }

    /** Removes an entry's lease, so that the claim never expires. */
    void endLease(ClaimEntry claimEntry) {
        if (claimEntry.isLeased()) {
            leased--;
        }
        claimEntry.expiresTick = Claim.NEVER;
        claimEntry.checkTick = Claim.NEVER;
    }

    /** Returns the next entry whose lease has expired, or null. The caller must remove it. */
    @Nullable
    ClaimEntry pollExpired() {
        for (ClaimEntry claimEntry; (claimEntry = leases.poll(clock.now())) != null; ) {
            if (claimEntry.checkTick == leases.polledTick()) {
                if (claimEntry.expiresTick <= clock.now()) {
                    return claimEntry;
                }
                queueCheck(claimEntry);
            }
        }
        return null;
    }

    private void queueCheck(ClaimEntry claimEntry) {
        claimEntry.checkTick =
                Math.min(claimEntry.expiresTick, clock.now() + clock.secondsToTicks(MAX_CHECK_INTERVAL_SECONDS));
        leases.add(claimEntry.checkTick, claimEntry);
    }
}
