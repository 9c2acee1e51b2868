package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.space.WorldServices;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Processes joining players in order, from a connection's hello to its welcome: it checks for a ban, loads or creates
 * the player, assigns a homeworld if one is needed, and finds a place to stand. A join can take several ticks. This class also handles
 * players who leave or are disconnected.
 */
public final class JoinQueue {
    /**
     * Placing avatars and creating homeworlds are spread over ticks, so that a burst of joins does not make a tick
     * late.
     */
    private static final int MAX_JOINS_PER_TICK = 16;

    /** Restoring this many pets counts as one more join. */
    private static final int PETS_PER_JOIN = 256;

    /** While saving fails, the disk may not answer a read either. A join then waits only this long. */
    private static final int MAX_WAIT_WITHOUT_DISK_SECONDS = 30;

    private static final Refusal OUT_OF_MEMORY = Refusal.unavailable(
            "The player's pets and items do not fit: entities and items already take a quarter of the server's heap.");

    static final Refusal REPLACED = new Refusal(Refusal.Code.REPLACED, "The same player has connected again.");

    private final WorldServices services;
    private final Clock clock;
    private final boolean isNode;
    private final PlayerCache playerCache;
    private final PlayerUnits units;
    private final Bans bans;
    private final LandingResolver landings;
    private final RespawnFinder respawns;
    private final JoinRouter router;
    private final SessionMover mover;
    private final AvatarManager avatars;
    private final MovementHandler movement;
    private final @Nullable HomeworldAllocator homeworlds;
    private final Consumer<SessionEvent> sessionEvents;
    private final Map<Account, PendingJoin> waiting = new LinkedHashMap<>();
    private final Long2ObjectOpenHashMap<PendingJoin> bySession = new Long2ObjectOpenHashMap<>();
    private int joinBudgetLeft;
    private boolean placementSearchBlocked;

    JoinQueue(
            WorldServices services,
            Players players,
            LandingResolver landings,
            SessionMover mover,
            Consumer<SessionEvent> sessionEvents) {
        this.services = services;
        this.clock = services.clock();
        this.isNode = services.node().ownership().isShared();
        this.playerCache = players.playerCache();
        this.units = players.units();
        this.bans = players.bans();
        this.landings = landings;
        this.respawns = new RespawnFinder(clock, landings);
        this.mover = mover;
        this.avatars = players.avatars();
        this.movement = players.movement();
        this.homeworlds = players.homeworlds();
        this.sessionEvents = sessionEvents;
        router = new JoinRouter(services, players.summaries(), landings, homeworlds != null);
    }

    /**
     * Queues a join. A second connection of the same player replaces the first, and takes over its avatar or its place
     * in the queue. Taking over needs no check for a ban, because a ban disconnects its player.
     */
    public void join(long session, Account account, Account normalized, String species) {
        join(session, new Resume(account, normalized, species, clock.now(), 0, null));
    }

    /** A node takes an avatar over only in {@link #advance}, so that no session is welcomed and moved in one tick. */
    void join(long session, Resume resume) {
        var join = new PendingJoin(session, resume, clock.now());
        var player = playerCache.find(join.account);
        var earlier = waiting.get(join.account);
        if (!isNode && player != null && player.onlinePlayer != null) {
            takeOver(player.onlinePlayer, join);
            return;
        } else if (earlier != null && earlier.helloTick > join.helloTick) {
            sessionEvents.accept(new SessionEvent.Disconnected(session, REPLACED));
            return;
        }
        bySession.put(session, join);
        waiting.put(join.account, join);
        if (earlier != null) {
            forget(earlier);
            sessionEvents.accept(new SessionEvent.Disconnected(earlier.session, REPLACED));
        }
        if (!isNode) {
            playerCache.requestLoad(join.account);
        }
    }

    /** A join that was overtaken on its way between nodes does not replace the later connection. */
    private void takeOver(OnlinePlayer onlinePlayer, PendingJoin join) {
        if (onlinePlayer.helloTick > join.helloTick) {
            sessionEvents.accept(new SessionEvent.Disconnected(join.session, REPLACED));
            return;
        }
        sessionEvents.accept(new SessionEvent.Disconnected(onlinePlayer.session, REPLACED));
        playerCache.disconnect(onlinePlayer);
        // A travel ends with the connection that asked for it, as it would if the player had left first.
        if (onlinePlayer.transfer != null && onlinePlayer.transfer.destination != null) {
            onlinePlayer.transfer.finish(REPLACED);
        }
        onlinePlayer.session = join.session;
        onlinePlayer.helloTick = join.helloTick;
        onlinePlayer.viewSeq = 0;
        avatars.subscribe(onlinePlayer, 0, 0);
        avatars.warp(onlinePlayer, onlinePlayer.space, onlinePlayer.feet(), Warp.Cause.JOINED);
        welcome(onlinePlayer);
    }

    void leave(long session) {
        var join = bySession.get(session);
        if (join != null) {
            forget(join);
            waiting.remove(join.account);
        }
        var onlinePlayer = playerCache.findOnlineBySession(session);
        if (onlinePlayer != null) {
            playerCache.disconnect(onlinePlayer);
            avatars.despawnAvatar(onlinePlayer);
            onlinePlayer.space.emitEvent(onlinePlayer.player().presence());
        }
    }

    public void disconnect(OnlinePlayer onlinePlayer, Refusal why) {
        sessionEvents.accept(new SessionEvent.Disconnected(onlinePlayer.session, why));
        leave(onlinePlayer.session);
    }

    /** Ends a player's connection, whether they are online or still joining. */
    void disconnect(Player player, Refusal why) {
        var join = waiting.get(player.account());
        if (join != null) {
            sessionEvents.accept(new SessionEvent.Disconnected(join.session, why));
            leave(join.session);
        }
        if (player.onlinePlayer != null) {
            disconnect(player.onlinePlayer, why);
        }
    }

    private void forget(PendingJoin join) {
        bySession.remove(join.session);
        bans.releaseJoin(join.session);
    }

    /** While the server is crowded with idle homeworlds, only one player joins in a tick. */
    void advance(boolean crowded) {
        joinBudgetLeft = crowded ? 1 : MAX_JOINS_PER_TICK;
        placementSearchBlocked = false;
        var respelled = new ArrayList<PendingJoin>(0);
        for (var joins = waiting.values().iterator(); joins.hasNext() && joinBudgetLeft > 0; ) {
            var join = joins.next();
            var detour = router.route(join);
            if (detour == null && shouldRetryNormalized(join)) {
                joins.remove();
                respelled.add(join);
            } else if (detour == null ? tryEnter(join) : tryFinish(join, detour)) {
                joins.remove();
                forget(join);
            }
        }
        for (var join : respelled) {
            forget(join);
            join(
                    join.session,
                    new Resume(join.normalized, join.normalized, join.species, clock.now(), join.hops, null));
        }
    }

    /**
     * Returns whether a guest's name is not in its normalized form and no player is saved under that exact spelling.
     * The join is then retried under the normalized name.
     */
    private boolean shouldRetryNormalized(PendingJoin join) {
        return !join.account.equals(join.normalized)
                && units.requestRecord(join.account, join.normalized, clock.now())
                && playerCache.find(join.account) == null;
    }

    /** Continues a join whose player this process owns, and returns false if it has to wait. */
    private boolean tryEnter(PendingJoin join) {
        var player = playerCache.find(join.account);
        if (player == null || player.onlinePlayer == null) {
            return tryFinish(join, findLanding(join));
        } else if (landings.isClosed(player.onlinePlayer.space)) {
            return false;
        }
        takeOver(player.onlinePlayer, join);
        return true;
    }

    /** Acts on a landing, and returns false if the join has to wait. */
    private boolean tryFinish(PendingJoin join, Landing landing) {
        if (landing instanceof Landing.Ready ready) {
            var onlinePlayer = avatars.spawnAvatar(
                    requireNonNull(playerCache.find(join.account)), join.session, ready.space(), ready.feet());
            onlinePlayer.normalizedAccount = join.normalized;
            onlinePlayer.helloTick = join.helloTick;
            movement.trackIfAirborne(onlinePlayer);
            welcome(onlinePlayer);
            onlinePlayer.space.emitEvent(onlinePlayer.player().presence());
            joinBudgetLeft -= 1 + onlinePlayer.pets().size() / PETS_PER_JOIN;
        } else if (landing instanceof Landing.Remote remote) {
            // If the saved place is no use, the next node must not send the player back there.
            var player = requireNonNull(playerCache.find(join.account));
            if (!player.spaceName.isEmpty() && !player.place().equals(remote.place())) {
                player.setPlace(remote.place());
            }
            move(join, remote.node());
        } else if (landing instanceof Landing.Elsewhere elsewhere) {
            move(join, elsewhere.node());
        } else if (landing instanceof Landing.Refused refused) {
            sessionEvents.accept(new SessionEvent.Disconnected(join.session, refused.why()));
        } else if (clock.hasPassed(join.queuedTick, MAX_WAIT_WITHOUT_DISK_SECONDS)) {
            var unsaved = services.dirtyTracker().saveRefusal();
            return unsaved != null && tryFinish(join, new Landing.Refused(unsaved));
        }
        return !(landing instanceof Landing.Waiting);
    }

    private void move(PendingJoin join, long node) {
        if (!mover.tryMove(join.session, node, join.toResume())) {
            sessionEvents.accept(new SessionEvent.Disconnected(join.session, SessionMover.TOO_MANY_HOPS));
        }
    }

    private Landing findLanding(PendingJoin join) {
        boolean known = units.requestRecord(join.account, join.normalized, clock.now());
        boolean banKnown = bans.requestForJoin(join.session, join.normalized);
        var banned = banKnown ? bans.refusalOf(join.normalized) : null;
        if (banned != null) {
            return new Landing.Refused(banned);
        } else if (!known && playerCache.isPostponed(PlayerLoad.of(join.account))) {
            return isLate(join) ? new Landing.Refused(OUT_OF_MEMORY) : Landing.WAITING;
        } else if (!known || !banKnown) {
            // Homeworld searches run in join order, and this player may turn out to need one. Joins that come from
            // several nodes have no such order.
            placementSearchBlocked |= !isNode;
            return Landing.WAITING;
        } else if (isNode) {
            // Guests who were saved under two spellings of one name share a unit, so only one can be online.
            playerCache.onlineInAnySpelling(join.normalized).forEach(other -> disconnect(other, REPLACED));
        }
        var player = playerCache.find(join.account);
        if (player == null && join.account.subject().isEmpty()) {
            return new Landing.Refused(new Refusal(Refusal.Code.MALFORMED, "A guest's name cannot be blank."));
        }
        if (player == null || (homeworlds != null && player.homeworld == null)) {
            var unsaved = services.dirtyTracker().saveRefusal();
            if (unsaved != null) {
                return new Landing.Refused(unsaved);
            } else if (homeworlds != null) {
                return assignHomeworld(join, player, homeworlds);
            }
            player = playerCache.create(join.account, "");
        }
        if (player.isInHandover()) {
            return Landing.WAITING;
        } else if (isNode && playerCache.isUnsaved(player)) {
            // Other nodes look for the player and the homeworld on the disk, so nobody may hear of them before that.
            services.dirtyTracker().requestCheckpoint();
            var unsaved = services.dirtyTracker().saveRefusal();
            return unsaved == null ? Landing.WAITING : new Landing.Refused(unsaved);
        } else if (isNode && join.landingSinceTick < 0 && player.homeworld != null && player.spaceName.isEmpty()) {
            landings.expectHomeworld(player.homeworld.space());
        }
        boolean late = isLate(join);
        var landing = player.snapshot.health() == 0
                ? respawns.find(player, join.landingSinceTick)
                : landings.findRejoinLanding(player, join.landingSinceTick);
        return late && landing instanceof Landing.Waiting
                ? new Landing.Refused(LandingFinder.timeoutRefusal())
                : landing;
    }

    /** Returns whether a join has waited too long for its landing. The first call starts the wait. */
    private boolean isLate(PendingJoin join) {
        if (join.landingSinceTick < 0) {
            join.landingSinceTick = clock.now();
        }
        return clock.hasPassed(join.landingSinceTick, LandingFinder.TERRAIN_TIMEOUT_SECONDS);
    }

    private Landing assignHomeworld(PendingJoin join, @Nullable Player known, HomeworldAllocator allocator) {
        var species = allocator.speciesOf(join.species);
        if (species == null) {
            return new Landing.Refused(allocator.unknownSpecies(join.species));
        } else if (!services.node().ownership().acquire(Unit.UNIVERSE)) {
            return router.towards(Unit.UNIVERSE);
        }
        var search = placementSearchBlocked ? null : allocator.advanceSearch();
        if (search == null) {
            placementSearchBlocked = true;
            return Landing.WAITING;
        }
        var placement = search.placement();
        if (placement == null) {
            return new Landing.Refused(new Refusal(Refusal.Code.UNIVERSE_FULL, "No system in the universe has room."));
        }
        allocator.assignHomeworld(
                known != null ? known : playerCache.create(join.account, species.name()), species, placement);
        joinBudgetLeft--;
        return findLanding(join);
    }

    private void welcome(OnlinePlayer onlinePlayer) {
        playerCache.connect(onlinePlayer);
        boolean awaitsSave = playerCache.isUnsaved(onlinePlayer.player());
        if (awaitsSave) {
            services.dirtyTracker().requestCheckpoint();
        }
        sessionEvents.accept(new SessionEvent.Welcomed(onlinePlayer.session, onlinePlayer.player(), awaitsSave));
    }

    /** Returns how many connections are waiting for their welcome. */
    public int waiting() {
        return waiting.size();
    }
}
