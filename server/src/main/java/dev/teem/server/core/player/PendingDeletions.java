package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The connections whose players have left the world because another node wants to delete them. That node may fail or
 * refuse the command, so a connection stays open until the disk shows whether its player is gone. A client that was told
 * of a deletion would not come back, and a client that was told to reconnect would store the deleted subject again.
 */
final class PendingDeletions {
    private static final double READ_SECONDS = 0.25;

    /** This outlasts the other node's wait for the visitors of the player's homeworld. */
    private static final int MAX_WAIT_SECONDS = PlayerDeleter.MAX_VISITOR_WAIT_SECONDS + 5;

    private static final Refusal NOT_DELETED =
            Refusal.unavailable("The player was taken out of the world by a host. Connect again.");

    private static final class Deletion {
        final PlayerLoad player;
        final long sinceTick;
        long readTick;

        Deletion(long player, long now) {
            this.player = PlayerLoad.of(player);
            sinceTick = now;
            readTick = now;
        }
    }

    private final Clock clock;
    private final PlayerSummaries summaries;
    private final Consumer<SessionEvent> sessionEvents;
    private final Map<Long, Deletion> bySession = new LinkedHashMap<>();

    PendingDeletions(Clock clock, PlayerSummaries summaries, Consumer<SessionEvent> sessionEvents) {
        this.clock = clock;
        this.summaries = summaries;
        this.sessionEvents = sessionEvents;
    }

    void add(long session, long player) {
        bySession.put(session, new Deletion(player, clock.now()));
    }

    void onClosed(long session) {
        bySession.remove(session);
    }

    void advance() {
        if (!bySession.isEmpty()) {
            bySession.entrySet().removeIf(entry -> tryFinish(entry.getKey(), entry.getValue()));
        }
    }

    private boolean tryFinish(long session, Deletion deletion) {
        if (clock.now() >= deletion.readTick && summaries.request(deletion.player, deletion.readTick)) {
            if (summaries.find(deletion.player, deletion.readTick) == null) {
                sessionEvents.accept(new SessionEvent.Disconnected(session, PlayerDeleter.DELETED));
                return true;
            }
            deletion.readTick = clock.now() + clock.secondsToTicks(READ_SECONDS);
        }
        boolean late = clock.hasPassed(deletion.sinceTick, MAX_WAIT_SECONDS);
        if (late) {
            sessionEvents.accept(new SessionEvent.Disconnected(session, NOT_DELETED));
        }
        return late;
    }
}
