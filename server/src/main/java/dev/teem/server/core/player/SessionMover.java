package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves players' sessions to other nodes. A session leaves at the end of the tick, and takes its player's unit along
 * if that is here. The player's record and the change of owner are then in one commit, so after a crash the player is
 * wholly on one side.
 */
final class SessionMover {
    /** A session needs three moves at most, unless spaces move at the same time. */
    private static final int MAX_HOPS = 16;

    static final Refusal TOO_MANY_HOPS =
            Refusal.unavailable("The player's space keeps moving between servers. Connect again.");

    private record Move(long session, long node, Resume resume) {}

    private final Clock clock;
    private final PlayerCache playerCache;
    private final PlayerUnits units;
    private final AvatarManager avatars;
    private final Consumer<SessionEvent> sessionEvents;
    private final List<Move> moves = new ArrayList<>();

    SessionMover(
            Clock clock,
            PlayerCache playerCache,
            PlayerUnits units,
            AvatarManager avatars,
            Consumer<SessionEvent> sessionEvents) {
        this.clock = clock;
        this.playerCache = playerCache;
        this.units = units;
        this.avatars = avatars;
        this.sessionEvents = sessionEvents;
    }

    /** Moves a session that has no avatar here. Returns false, and does nothing, if it has moved too often. */
    boolean tryMove(long session, long node, Resume resume) {
        return resume.hops() < MAX_HOPS && moves.add(new Move(session, node, resume.afterHop()));
    }

    /**
     * Takes a player and their pets out of their space, and saves them as being at a place on another node. A pending
     * travel is answered there. A dead player comes back to life on arrival.
     */
    void handOver(OnlinePlayer onlinePlayer, Landing.Remote destination, Warp.Cause cause) {
        var player = onlinePlayer.player();
        var travel = takeTravel(onlinePlayer, cause);
        playerCache.disconnect(onlinePlayer);
        avatars.despawnAvatar(onlinePlayer);
        var handover = new Resume.Handover(
                clock.now(),
                cause,
                onlinePlayer.warp.id(),
                onlinePlayer.viewSeq,
                onlinePlayer.radius,
                onlinePlayer.terrainRadius,
                new Resume.Origin(player.place(), player.protectedUntilTick),
                travel);
        player.setPlace(destination.place());
        playerCache.beginHandover(player);
        var resume =
                new Resume(player.account(), onlinePlayer.normalizedAccount, "", onlinePlayer.helloTick, 1, handover);
        moves.add(new Move(onlinePlayer.session, destination.node(), resume));
    }

    private static Resume.@Nullable Travel takeTravel(OnlinePlayer onlinePlayer, Warp.Cause cause) {
        var transfer = onlinePlayer.transfer;
        if (transfer == null) {
            return null;
        }
        transfer.handOver();
        return transfer.destination == null
                ? null
                : new Resume.Travel(
                        transfer.requestId(), cause == Warp.Cause.TRAVELED ? null : transfer.destination, null);
    }

    /** Sends this tick's moving sessions on their way, and returns their ids. */
    List<Long> finishMoves() {
        if (moves.isEmpty()) {
            return List.of();
        }
        for (var move : moves) {
            boolean transferred = units.transfer(move.resume.normalized(), move.node);
            sessionEvents.accept(new SessionEvent.Moved(move.session, move.node, move.resume, transferred));
        }
        var sessions = moves.stream().map(Move::session).toList();
        moves.clear();
        return sessions;
    }
}
