package dev.teem.server.runtime;

import dev.teem.server.core.player.Notice;
import dev.teem.server.core.player.Player;
import dev.teem.server.replication.Replication;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The players who are in the world and have not been told so, since a new one must be on disk first. Tick thread only. */
final class Welcomes {
    /**
     * A welcome that is owed.
     *
     * @param needsTick the tick that the disk must hold
     * @param signals what hosts, who hear of the player at once, have sent them meanwhile
     */
    record Welcome(Session session, Player player, long needsTick, List<Notice.Signaled> signals) {}

    private final Long2ObjectLinkedOpenHashMap<Welcome> owed = new Long2ObjectLinkedOpenHashMap<>();

    private long signalBytes;

    void owe(Session session, Notice.Welcomed notice, long tick) {
        long needsTick = notice.awaitsSave() ? tick : Long.MIN_VALUE;
        owed.put(session.id(), new Welcome(session, notice.player(), needsTick, new ArrayList<>(0)));
    }

    /** Says whether the signal has to wait for a welcome, and if so keeps it. */
    boolean holds(Notice.Signaled signal) {
        Welcome welcome = owed.get(signal.session());
        if (welcome != null) {
            welcome.signals.add(signal);
            signalBytes += Replication.heapBytesOf(signal.signal());
        }
        return welcome != null;
    }

    /** The heap that all waiting signals take. */
    long signalBytes() {
        return signalBytes;
    }

    /** The session for which the most bytes of signals wait. There must be one. */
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
