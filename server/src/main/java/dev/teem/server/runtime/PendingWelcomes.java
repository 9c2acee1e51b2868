package dev.teem.server.runtime;

import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.replication.Replication;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Tracks the players who have joined the world but have not been sent their {@code Welcome} message yet. A new player
 * must be saved to disk before being welcomed. Tick thread only.
 */
final class PendingWelcomes {
    /**
     * A welcome that has not been sent yet.
     *
     * @param requiredSavedTick the tick that must be saved before the welcome is sent
     * @param signals the game-defined messages that hosts (the studio's game logic), which learn of the join at
     *     once, have sent to the player meanwhile
     */
    record Welcome(ClientSession session, Player player, long requiredSavedTick, List<SessionEvent.Signaled> signals) {}

    private final Long2ObjectLinkedOpenHashMap<Welcome> pending = new Long2ObjectLinkedOpenHashMap<>();

    private long signalBytes;

    void defer(ClientSession session, SessionEvent.Welcomed event, long tick) {
        long needsTick = event.awaitsSave() ? tick : Long.MIN_VALUE;
        pending.put(session.id(), new Welcome(session, event.player(), needsTick, new ArrayList<>(0)));
    }

    /** Keeps the signal and returns true if its recipient is still waiting for a welcome. Otherwise returns false. */
    boolean holdIfPending(SessionEvent.Signaled signal) {
        Welcome welcome = pending.get(signal.session());
        if (welcome != null) {
            welcome.signals.add(signal);
            signalBytes += Replication.heapBytesOf(signal.signal());
        }
        return welcome != null;
    }

    /** Returns the heap bytes that all held signals take. */
    long signalBytes() {
        return signalBytes;
    }

    /** Returns the session with the most bytes of held signals. At least one welcome must be pending. */
    ClientSession withMostSignals() {
        return Collections.max(pending.values(), Comparator.comparingLong(PendingWelcomes::signalBytesOf)).session;
    }

    private static long signalBytesOf(Welcome welcome) {
        return welcome.signals.stream()
                .mapToLong(held -> Replication.heapBytesOf(held.signal()))
                .sum();
    }

    void remove(ClientSession session) {
        Welcome welcome = pending.remove(session.id());
        if (welcome != null) {
            signalBytes -= signalBytesOf(welcome);
        }
    }

    List<Welcome> takeUpTo(long savedTick) {
        if (pending.isEmpty()) {
            return List.of();
        }
        var taken = pending.values().stream()
                .filter(welcome -> welcome.requiredSavedTick <= savedTick)
                .toList();
        taken.forEach(welcome -> remove(welcome.session));
        return taken;
    }
}
