package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deletes a player with their pets, holdings and homeworld. {@link #prepare} gathers what that needs over several ticks,
 * and {@link #delete} then changes everything in one tick, so the disk has either all of the player or nothing.
 */
public final class PlayerDeleter {
    /** How long a deletion waits for the places to which the homeworld's visitors go. */
    static final int MAX_VISITOR_WAIT_SECONDS = 10;

    /** Clients do not reconnect after this code. If they did, the subject would be stored again at once. */
    static final Refusal DELETED = new Refusal(Refusal.Code.FORBIDDEN, "This player has been deleted.");

    private static final Refusal SPACE_DELETED =
            Refusal.unavailable("The space that the player was in has been deleted. Connect again.");

    private final WorldServices services;
    private final Spaces spaces;
    private final Ownership ownership;
    private final PlayerCache playerCache;
    private final PlayerSummaries summaries;
    private final LandingResolver landings;
    private final SessionMover mover;
    private final AvatarManager avatars;
    private final JoinQueue joins;
    private final @Nullable HomeworldAllocator homeworlds;

    PlayerDeleter(
            WorldServices services, Spaces spaces, Players players, LandingResolver landings, SessionMover mover) {
        this.services = services;
        this.spaces = spaces;
        this.ownership = services.node().ownership();
        this.playerCache = players.playerCache();
        this.summaries = players.summaries();
        this.landings = landings;
        this.mover = mover;
        this.avatars = players.avatars();
        this.joins = players.joins();
        this.homeworlds = players.homeworlds();
    }

    /**
     * Requests the player's holdings, their homeworld's unit and the starts of their visitors, and returns whether the
     * deletion can go ahead. A homeworld that is only on the disk is not loaded. The universe must be ready.
     *
     * @param sinceTick when the session began to wait
     */
    public boolean prepare(Player player, long session, long sinceTick) {
        if (player.holdingTally == null
                || (homeworlds != null && player.holdingTally.startTick <= homeworlds.readySinceTick())) {
            player.holdingTally = new HoldingTally(services, player.id());
        }
        boolean ready = player.holdingTally.advance(session);
        ready &= player.homeworld == null || ownership.demand(Unit.space(player.homeworld.space()), sinceTick);
        if (!services.clock().hasPassed(sinceTick, MAX_VISITOR_WAIT_SECONDS)) {
            for (var visitor : visitorsOf(player)) {
                ready &= !(landings.findStart(visitor.player(), sinceTick) instanceof Landing.Waiting);
            }
        }
        var homeworld = loadedHomeworldOf(player);
        return ready && (homeworld == null || !homeworld.isRestoring());
    }

    /** Returns the player's homeworld if it is in memory, or else null. */
    public @Nullable Space loadedHomeworldOf(Player player) {
        return player.homeworld == null ? null : spaces.find(player.homeworld.space());
    }

    /** Returns in how many systems a prepared player has holdings. */
    public int systemCountOf(Player player) {
        return requireNonNull(player.holdingTally).countBySystem().size();
    }

    /** Deletes a player for whom {@link #prepare} has returned true in this tick. */
    public void delete(Player player, long sinceTick) {
        joins.disconnect(player, DELETED);
        visitorsOf(player).forEach(visitor -> sendToStart(visitor, sinceTick));
        if (player.homeworld != null) {
            spaces.deleteByName(player.homeworld.space());
        }
        if (homeworlds != null) {
            requireNonNull(player.holdingTally).countBySystem().forEach(homeworlds.universe()::removeHoldings);
        }
        if (ownership.isShared()) {
            summaries.onDeleted(player.id());
        }
        playerCache.delete(player);
    }

    /** Returns the other players who are online on a player's homeworld. */
    public List<OnlinePlayer> visitorsOf(Player owner) {
        var homeworld = loadedHomeworldOf(owner);
        if (homeworld == null) {
            return List.of();
        }
        return homeworld.systems().interest().players().stream()
                .map(subscriber -> requireNonNull(playerCache.findOnline(subscriber.id())))
                .filter(visitor -> visitor.player() != owner)
                .toList();
    }

    /** A visitor whose start is not ready is disconnected instead, and arrives there on their next join. */
    private void sendToStart(OnlinePlayer visitor, long sinceTick) {
        var landing = landings.findStart(visitor.player(), sinceTick);
        boolean dead = !visitor.avatar.isAlive();
        var cause = dead ? Warp.Cause.REVIVED : Warp.Cause.TELEPORTED;
        if (landing instanceof Landing.Remote start) {
            mover.handOver(visitor, start, cause);
        } else if (landing instanceof Landing.Ready start && start.space() != visitor.space) {
            // Entering a space brings a dead player back to life, so their pending revival must not happen as well.
            if (dead && visitor.transfer != null) {
                visitor.transfer.finish(null);
            }
            avatars.warp(visitor, start.space(), start.feet(), cause);
        } else {
            joins.disconnect(visitor, SPACE_DELETED);
        }
    }
}
