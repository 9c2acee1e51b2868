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

/** Stores the claims that are held in one space, indexed by key and by holder, and tracks when their leases expire. */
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
    private static final int LONGEST_STEP_SECONDS = 60;

    private final Clock clock;
    private final NavigableMap<ClaimKey, List<Hold>> byKey = new TreeMap<>(BY_LAYER);
    private final Long2ObjectOpenHashMap<SortedMap<ClaimKey, Hold>> byHolder = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<Hold> leases = TickQueue.keeping((hold, tick) -> hold.checkTick == tick);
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
    Hold find(long holder, ClaimKey key) {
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
    List<Hold> heldBy(long holder) {
        var held = byHolder.get(holder);
        return held == null ? List.of() : List.copyOf(held.values());
    }

    List<Hold> on(ClaimKey key) {
        return byKey.getOrDefault(key, List.of());
    }

    /**
     * Returns a copy of the entries for every part and layer of a target. The argument is the key for the whole target
     * on the default layer.
     */
    List<Hold> onTarget(ClaimKey whole) {
        var found = new ArrayList<Hold>();
        for (var entry : byKey.tailMap(whole, true).entrySet()) {
            if (!entry.getKey().sharesTargetWith(whole)) {
                break;
            }
            found.addAll(entry.getValue());
        }
        return found;
    }

    Stream<Hold> all() {
        return byKey.values().stream().flatMap(List::stream);
    }

    /** Whether there is room for a holder that does not have the key yet. */
    boolean admits(long holder, ClaimKey key, int capacity) {
        if (on(key).size() >= capacity) {
            return false;
        }
        if (!key.isWhole()) {
            return areAllOf(holder, on(key.toWhole()));
        }
        for (var entry : byKey.tailMap(key, false).entrySet()) {
            if (!entry.getKey().toWhole().equals(key)) {
                break;
            }
            if (!areAllOf(holder, entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    private static boolean areAllOf(long holder, List<Hold> holds) {
        return holds.stream().allMatch(hold -> hold.holder == holder);
    }

    /** Adds an entry that has no lease yet. */
    Hold add(long holder, ClaimKey key) {
        var hold = new Hold(holder, key);
        var held = byHolder.computeIfAbsent(holder, (long unused) -> new TreeMap<>());
        Invariant.check(held.put(key, hold) == null, "a holder was given one key twice");
        byKey.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(hold);
        size++;
        return hold;
    }

    void remove(Hold hold) {
        endLease(hold);
        var held = byHolder.get(hold.holder);
        held.remove(hold.key);
        if (held.isEmpty()) {
            byHolder.remove(hold.holder);
        }
        var sharing = on(hold.key);
        sharing.remove(hold);
        if (sharing.isEmpty()) {
            byKey.remove(hold.key);
        }
        size--;
    }

    /** Starts a new lease on an entry. If two leases are given on one tick, the longer is kept. */
    void lease(Hold hold, int ttlTicks) {
        long expiresTick = clock.now() + ttlTicks;
        if (!hold.isLeased()) {
            leased++;
        } else if (hold.leasedOnTick == clock.now()) {
            expiresTick = Math.max(expiresTick, hold.expiresTick);
        }
        hold.expiresTick = expiresTick;
        hold.leasedOnTick = clock.now();
        if (expiresTick < hold.checkTick) {
            queueCheck(hold);
        }
    }

    /** Removes an entry's lease, so that the claim never expires. */
    void endLease(Hold hold) {
        if (hold.isLeased()) {
            leased--;
        }
        hold.expiresTick = Claim.NEVER;
        hold.checkTick = Claim.NEVER;
    }

    /** Returns the next entry whose lease has expired, or null. The caller must remove it. */
    @Nullable
    Hold pollExpired() {
        for (Hold hold; (hold = leases.poll(clock.now())) != null; ) {
            if (hold.checkTick == leases.polledTick()) {
                if (hold.expiresTick <= clock.now()) {
                    return hold;
                }
                queueCheck(hold);
            }
        }
        return null;
    }

    private void queueCheck(Hold hold) {
        hold.checkTick = Math.min(hold.expiresTick, clock.now() + clock.seconds(LONGEST_STEP_SECONDS));
        leases.add(hold.checkTick, hold);
    }
}
