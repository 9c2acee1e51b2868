package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.ownership.Ownership;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Completes handovers: it reads the player whom another node has saved as being in one of this node's spaces, and puts
 * them there without a welcome. For hosts, the player is online throughout. If the session does not follow its player
 * in time, or has closed, the handover ends with the player offline at the destination.
 */
final class ArrivalQueue {
    private static final Refusal TOO_LATE =
            Refusal.unavailable("The player's move to another server took too long. Connect again.");

    private static final class Arrival {
        final long session;
        final long sinceTick;
        Resume resume;
        boolean closed;

        Arrival(long session, long sinceTick, Resume resume) {
            this.session = session;
            this.sinceTick = sinceTick;
            this.resume = resume;
        }

        Resume.Handover handover() {
            return requireNonNull(resume.handover());
        }
    }

    private final Clock clock;
    private final Players players;
    private final PlayerCache playerCache;
    private final LandingResolver landings;
    private final RespawnFinder respawns;
    private final SessionMover mover;
    private final Consumer<SessionEvent> sessionEvents;
    private final Long2ObjectLinkedOpenHashMap<Arrival> waiting = new Long2ObjectLinkedOpenHashMap<>();
    private final Budget budget = new Budget(TransferSystem.WORK_PER_TICK);

    /** The players in a handover whose session has been found waiting in this tick. */
    private final Set<Player> claimed = new HashSet<>();

    private final List<PendingTransfer> resumedTravels = new ArrayList<>();

    ArrivalQueue(
            Clock clock,
            Players players,
            LandingResolver landings,
            SessionMover mover,
            Consumer<SessionEvent> sessionEvents) {
        this.clock = clock;
        this.players = players;
        this.playerCache = players.playerCache();
        this.landings = landings;
        this.respawns = new RespawnFinder(clock, landings);
        this.mover = mover;
        this.sessionEvents = sessionEvents;
    }

    void add(long session, Resume resume) {
        waiting.put(session, new Arrival(session, clock.now(), resume));
    }

    /** A closed session still waits for its player, so that hosts are told that the player has left. */
    void onClosed(long session) {
        var arrival = waiting.get(session);
        if (arrival != null) {
            arrival.closed = true;
        }
    }

    boolean isIdle() {
        return waiting.isEmpty() && playerCache.inHandover().isEmpty();
    }

    void advance() {
        if (isIdle()) {
            return;
        }
        budget.refill(TransferSystem.WORK_PER_TICK);
        for (var arrivals = waiting.values().iterator(); arrivals.hasNext(); ) {
            var arrival = arrivals.next();
            if (tryFinish(arrival)) {
                arrivals.remove();
                players.bans().releaseJoin(arrival.session);
            }
        }
        for (var player : List.copyOf(playerCache.inHandover())) {
            if (!claimed.contains(player) && !playerCache.isExpected(player)) {
                playerCache.abortHandover(player);
            }
        }
        claimed.clear();
    }

    private boolean tryFinish(Arrival arrival) {
        var account = arrival.resume.account();
        var normalized = arrival.resume.normalized();
        boolean known = players.units().requestRecord(account, normalized, Clock.LONG_AGO);
        boolean banKnown = players.bans().requestForJoin(arrival.session, normalized);
        if (!known) {
            long node = players.units().elsewhere(PlayerLoad.of(account), normalized);
            return finish(arrival, null, node == Ownership.NO_NODE ? Landing.WAITING : new Landing.Elsewhere(node));
        }
        var player = playerCache.find(account);
        if (player == null || player.handoverTick != arrival.handover().departureTick()) {
            return dismiss(
                    arrival,
                    null,
                    player == null
                            ? PlayerDeleter.DELETED
                            : player.onlinePlayer != null ? JoinQueue.REPLACED : TOO_LATE);
        }
        claimed.add(player);
        if (arrival.closed) {
            playerCache.abortHandover(player);
            return true;
        } else if (!banKnown) {
            return finish(arrival, player, Landing.WAITING);
        }
        var banned = players.bans().refusalOf(normalized);
        return finish(arrival, player, banned != null ? new Landing.Refused(banned) : findLanding(arrival, player));
    }

    /** Acts on a landing, and returns false if the session has to wait. The player is null if they are not here. */
    private boolean finish(Arrival arrival, @Nullable Player player, Landing landing) {
        if (landing instanceof Landing.Ready ready) {
            return budget.hasLeft() && arrive(arrival, requireNonNull(player), ready);
        } else if (landing instanceof Landing.Remote remote) {
            requireNonNull(player).setPlace(remote.place());
            return moveOn(arrival, player, remote.node());
        } else if (landing instanceof Landing.Elsewhere elsewhere) {
            return arrival.closed || moveOn(arrival, player, elsewhere.node());
        } else if (landing instanceof Landing.Refused refused) {
            return dismiss(arrival, player, refused.why());
        }
        return clock.hasPassed(arrival.sinceTick, LandingFinder.TERRAIN_TIMEOUT_SECONDS)
                && dismiss(arrival, player, TOO_LATE);
    }

    private boolean moveOn(Arrival arrival, @Nullable Player player, long node) {
        return mover.tryMove(arrival.session, node, arrival.resume)
                || dismiss(arrival, player, SessionMover.TOO_MANY_HOPS);
    }

    private boolean dismiss(Arrival arrival, @Nullable Player player, Refusal why) {
        if (player != null) {
            playerCache.abortHandover(player);
        }
        if (!arrival.closed) {
            sessionEvents.accept(new SessionEvent.Disconnected(arrival.session, why));
        }
        return true;
    }

    /**
     * Returns the player's saved place, without waiting for its terrain. If its space has been deleted since, the player
     * goes back to where they came from or, failing that, to their start.
     */
    private Landing findLanding(Arrival arrival, Player player) {
        var handover = arrival.handover();
        boolean dead = player.snapshot.health() == 0;
        if (!dead || handover.cause() == Warp.Cause.REVIVED) {
            var landing = landings.find(
                    LandingTarget.of(LandingTarget.Kind.EXACT, player.place(), player.id(), arrival.sinceTick));
            if (!(landing instanceof Landing.Refused refused)) {
                return landing;
            } else if (!dead && handover.origin() != null) {
                turnBack(arrival, player, handover.origin(), refused.why());
                return findLanding(arrival, player);
            }
        }
        var landing = dead ? respawns.find(player, arrival.sinceTick) : landings.findStart(player, arrival.sinceTick);
        if (dead && !(landing instanceof Landing.Waiting)) {
            arrival.resume = arrival.resume.with(handover.redirected(Warp.Cause.REVIVED, handover.travel()));
        }
        return landing;
    }

    private static void turnBack(Arrival arrival, Player player, Resume.Origin origin, Refusal why) {
        var handover = arrival.handover();
        var travel = handover.travel();
        if (travel != null && travel.stillTo() == null) {
            travel = new Resume.Travel(travel.requestId(), null, why);
        }
        arrival.resume = arrival.resume.with(handover.redirected(Warp.Cause.TELEPORTED, travel));
        player.protectedUntilTick = origin.protectedUntilTick();
        player.setPlace(origin.place());
    }

    private boolean arrive(Arrival arrival, Player player, Landing.Ready landing) {
        var handover = arrival.handover();
        playerCache.endHandover(player);
        var onlinePlayer =
                players.avatars().resumeAvatar(player, arrival.session, landing.space(), landing.feet(), handover);
        onlinePlayer.normalizedAccount = arrival.resume.normalized();
        onlinePlayer.helloTick = arrival.resume.helloTick();
        playerCache.connect(onlinePlayer);
        if (handover.cause() == Warp.Cause.TELEPORTED) {
            players.buriedPlayers().onTeleported(onlinePlayer);
        }
        budget.spend(TransferSystem.ARRIVAL_COST + onlinePlayer.pets().size());
        sessionEvents.accept(new SessionEvent.Arrived(arrival.session, player, handover.departureTick()));
        if (handover.travel() != null) {
            resumeTravel(onlinePlayer, handover.travel());
        }
        return true;
    }

    private void resumeTravel(OnlinePlayer onlinePlayer, Resume.Travel travel) {
        PendingTransfer transfer;
        if (travel.stillTo() != null) {
            transfer = players.transfers().travel(onlinePlayer, travel.stillTo());
        } else {
            transfer = new PendingTransfer(onlinePlayer, onlinePlayer.space.name(), clock.now());
            transfer.finishSaved(travel.refusal());
        }
        if (travel.requestId() != 0) {
            transfer.setRequestId(travel.requestId());
            resumedTravels.add(transfer);
        }
    }

    /** Returns the requests to travel that have come with this tick's arrivals, and must be answered here. */
    List<PendingTransfer> takeResumedTravels() {
        var taken = List.copyOf(resumedTravels);
        resumedTravels.clear();
        return taken;
    }
}
