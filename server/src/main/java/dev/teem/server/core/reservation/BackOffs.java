package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.TickQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracks how long an entity (the holder) must wait before it may try again to reserve a target (the key) that it was
 * denied. The wait doubles with each denial, from 2 to 16 seconds, so that losers do not ask on every tick.
 */
final class BackOffs {
    private static final int FIRST_WAIT_SECONDS = 2;
    private static final int MAX_WAIT_SECONDS = 16;
    private static final int FORGOTTEN_AFTER_SECONDS = 60;

    /** The most waits that are tracked. A denial beyond this starts no new wait. */
    static final int MAX_WAITS = 65_536;

    private static final class Wait {
        final long holder;
        final ClaimKey key;
        int seconds;
        long untilTick;
        long askedTick;
        boolean ended;

        Wait(long holder, ClaimKey key) {
            this.holder = holder;
            this.key = key;
        }
    }

    private final Clock clock;
    private final Long2ObjectOpenHashMap<SortedMap<ClaimKey, Wait>> byHolder = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<Wait> expiries = TickQueue.withFilter((wait, tick) -> !wait.ended);
    private int size;

    BackOffs(Clock clock) {
        this.clock = clock;
    }

    boolean isWaiting(long holder, ClaimKey key) {
        var wait = find(holder, key);
        return wait != null && clock.now() < wait.untilTick;
    }

    /**
     * Records a request. Requesting too soon does not lengthen the wait, but it does keep the back-off from expiring.
     */
    void onRequested(long holder, ClaimKey key) {
        var wait = find(holder, key);
        if (wait != null) {
            wait.askedTick = clock.now();
        }
    }

    void onDenied(long holder, ClaimKey key) {
        var wait = find(holder, key);
        if (wait == null) {
            if (size == MAX_WAITS) {
                return;
            }
            size++;
            wait = new Wait(holder, key);
            byHolder.computeIfAbsent(holder, (long unused) -> new TreeMap<>()).put(key, wait);
            expiries.add(clock.now() + clock.secondsToTicks(FORGOTTEN_AFTER_SECONDS), wait);
        }
        wait.seconds = Math.max(FIRST_WAIT_SECONDS, Math.min(MAX_WAIT_SECONDS, 2 * wait.seconds));
        wait.untilTick = clock.now() + clock.secondsToTicks(wait.seconds);
        wait.askedTick = clock.now();
    }

    void reset(long holder, ClaimKey key) {
        var waits = byHolder.get(holder);
        var wait = waits == null ? null : waits.remove(key);
        if (waits != null && wait != null) {
            size--;
            wait.ended = true;
            if (waits.isEmpty()) {
                byHolder.remove(holder);
            }
        }
    }

    void resetAll(long holder) {
        var waits = byHolder.remove(holder);
        if (waits != null) {
            size -= waits.size();
            waits.values().forEach(wait -> wait.ended = true);
        }
    }

    /** Resets the waits for keys that their holders have stopped asking for. */
    void expireDue() {
        for (Wait wait; (wait = expiries.poll(clock.now())) != null; ) {
            if (wait.ended) {
                continue;
            }
            if (clock.hasPassed(wait.askedTick, FORGOTTEN_AFTER_SECONDS)) {
                reset(wait.holder, wait.key);
            } else {
                expiries.add(wait.askedTick + clock.secondsToTicks(FORGOTTEN_AFTER_SECONDS), wait);
            }
        }
    }

    private @Nullable Wait find(long holder, ClaimKey key) {
        var waits = byHolder.get(holder);
        return waits == null ? null : waits.get(key);
    }
}
