package dev.teem.server.runtime;

import dev.teem.server.core.player.Notice;
import dev.teem.server.core.player.Player;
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
final class Welcomes {
    /**
     * A welcome that has not been sent yet.
     *
     * @param needsTick the tick that must be saved before the welcome is sent
     * @param signals the signals that hosts, which learn of the join at once, have sent to the player meanwhile
     */
    record Welcome(Session session, Player player, long needsTick, List<Notice.Signaled> signals) {}

    private final Long2ObjectLinkedOpenHashMap<Welcome> owed = new Long2ObjectLinkedOpenHashMap<>();

    private long signalBytes;

    void owe(Session session, Notice.Welcomed notice, long tick) {
        long needsTick = notice.awaitsSave() ? tick : Long.MIN_VALUE;
        owed.put(session.id(), new Welcome(session, notice.player(), needsTick, new ArrayList<>(0)));
    }

    /** Keeps the signal and returns true if its recipient is still waiting for a welcome. Otherwise returns false. */
    boolean holds(Notice.Signaled signal) {
        Welcome welcome = owed.get(signal.session());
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
    Session withMostSignals() {
        return Collections.max(owed.values(), Comparator.comparingLong(Welcomes::signalBytesOf)).session;
    }

    private static long signalBytesOf(Welcome welcome) {
        return welcome.signals.stream()
                .mapToLong(held -> Replication.heapBytesOf(held.signal()))
                .sum();
    }

    void forget(Session session) {
        Welcome welcome = owed.remove(session.id());
        if (welcome != null) {
            signalBytes -= signalBytesOf(welcome);
        }
    }

    List<Welcome> takeUpTo(long savedTick) {
        if (owed.isEmpty()) {
            return List.of();
        }
        var taken = owed.values().stream()
                .filter(welcome -> welcome.needsTick <= savedTick)
                .toList();
        taken.forEach(welcome -> forget(welcome.session));
        return taken;
    }
}
