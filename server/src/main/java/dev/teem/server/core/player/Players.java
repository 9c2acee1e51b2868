package dev.teem.server.core.player;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import dev.teem.server.core.universe.Universe;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The entry point to a world's player handling. It creates and connects the classes of this package, and runs them on
 * each tick.
 */
public final class Players {
    private final Spaces spaces;
    private final PlayerCache playerCache;
    private final PlayerSummaries summaries;
    private final PlayerUnits units;
    private final LandingSearches landingSearches;
    private final LandingResolver landings;
    private final LandingApprover approver;
    private final SessionMover mover;
    private final ArrivalQueue arrivals;
    private final PlayerTeleports teleports;
    private final AvatarManager avatars;
    private final MovementHandler movement;
    private final BuriedPlayers buriedPlayers;
    private final TransferSystem transfers;
    private final Bans bans;
    private final JoinQueue joins;
    private final PlayerDeleter deleter;
    private final PendingDeletions deletions;
    private final @Nullable HomeworldAllocator homeworlds;
    private final Consumer<SessionEvent> sessionEvents;

    public Players(
            WorldServices services, Spaces spaces, @Nullable Universe universe, Consumer<SessionEvent> sessionEvents) {
        this.spaces = spaces;
        this.sessionEvents = sessionEvents;
        playerCache = new PlayerCache(services);
        summaries = new PlayerSummaries(services.records());
        units = new PlayerUnits(services, playerCache, summaries);
        landingSearches = new LandingSearches(services.clock());
        var finder = new LandingFinder(services.contentHolder(), landingSearches);
        landings = new LandingResolver(services, spaces, playerCache, summaries, finder);
        approver = new LandingApprover(services, spaces, landings);
        avatars = new AvatarManager(services, spaces);
        movement = new MovementHandler(services.clock(), services.contentHolder(), avatars);
        buriedPlayers = new BuriedPlayers(playerCache, avatars);
        mover = new SessionMover(services.clock(), playerCache, units, avatars, sessionEvents);
        teleports = new PlayerTeleports(avatars, buriedPlayers, landings, mover);
        transfers = new TransferSystem(services, landings, mover, avatars);
        homeworlds = universe == null ? null : new HomeworldAllocator(services, spaces, universe, playerCache);
        bans = new Bans(services);
        deletions = new PendingDeletions(services.clock(), summaries, sessionEvents);
        // These systems take the ones above from this object.
        joins = new JoinQueue(services, this, landings, mover, sessionEvents);
        arrivals = new ArrivalQueue(services.clock(), this, landings, mover, sessionEvents);
        deleter = new PlayerDeleter(services, spaces, this, landings, mover);
    }

    /**
     * Runs once per tick. It places the joining, traveling and reviving players whose terrain is ready, and corrects
     * hovering and buried players. Players leave for other nodes before any player enters, so no session does both in
     * one tick.
     */
    public void advance() {
        for (var onlinePlayer : units.takeDemanded()) {
            if (!onlinePlayer.hasLeft()) {
                deletions.add(onlinePlayer.session, onlinePlayer.player().id());
                joins.leave(onlinePlayer.session);
            }
        }
        deletions.advance();
        teleports.finishInputs();
        landingSearches.advance();
        movement.correctHovering();
        buriedPlayers.warpClear();
        transfers.advance();
        arrivals.advance();
        joins.advance(spaces.hasTooManyIdleHomeworlds(playerCache.online().size()));
        approver.advance();
        avatars.finishInputs();
    }

    /**
     * Sets the check that is made before a space is loaded for a host's command on another node. It returns the refusal
     * for that command, or null if the space may be loaded.
     */
    public void limitHostLoads(Supplier<@Nullable Refusal> refusal) {
        approver.limitHostLoads(refusal);
    }

    /** Continues a session that another node has moved here. */
    public void resume(long session, Resume resume) {
        if (resume.isWelcomed()) {
            arrivals.add(session, resume);
        } else {
            joins.join(session, resume);
        }
    }

    /** Ends a session whose connection has closed, whether its player is joining, arriving or online. */
    public void leave(long session) {
        arrivals.onClosed(session);
        deletions.onClosed(session);
        joins.leave(session);
    }

    /** Lets no player enter a space in this tick, at whose end it moves to another node. */
    public void close(Space space) {
        landings.close(space);
    }

    /** Sends a player after their space, which moves to another node with this tick's checkpoint. */
    public void followSpace(OnlinePlayer onlinePlayer, long node) {
        var place = new Place(onlinePlayer.space.name(), onlinePlayer.space.id(), onlinePlayer.feet());
        mover.handOver(onlinePlayer, new Landing.Remote(node, place), Warp.Cause.TELEPORTED);
    }

    /** Sends the sessions that move to other nodes on their way, and returns their ids. Call it after the flush. */
    public List<Long> finishMoves() {
        landings.endTick();
        return mover.finishMoves();
    }

    /** Returns the requests to travel that have come from other nodes in this tick, and must be answered here. */
    public List<PendingTransfer> takeResumedTravels() {
        return arrivals.takeResumedTravels();
    }

    /** Returns whether no join and no handover waits in this process. */
    public boolean isSettled() {
        return joins.waiting() == 0 && arrivals.isIdle();
    }

    /**
     * Handles one space's changes in this tick: marks changed players for saving, and schedules the revival of players
     * who died.
     */
    public void onSpaceChanges(SpaceChanges changes) {
        playerCache.markChangedPlayers(changes);
        buriedPlayers.onTerrainChanges(changes);
        for (var hit : changes.hits()) {
            var onlinePlayer = hit.fatal() && hit.victim().isPlayer()
                    ? playerCache.findOnline(hit.victim().id())
                    : null;
            if (onlinePlayer != null && !onlinePlayer.avatar.isAlive()) {
                transfers.onDeath(onlinePlayer);
            }
        }
    }

    public void sendSignal(OnlinePlayer onlinePlayer, Signal signal) {
        sessionEvents.accept(new SessionEvent.Signaled(onlinePlayer.session, signal));
    }

    /** Returns the budget of the searches for places where players can stand. */
    public Budget landingBudget() {
        return landingSearches.budget();
    }

    public PlayerCache playerCache() {
        return playerCache;
    }

    public PlayerUnits units() {
        return units;
    }

    public PlayerSummaries summaries() {
        return summaries;
    }

    public PlayerTeleports teleports() {
        return teleports;
    }

    public AvatarManager avatars() {
        return avatars;
    }

    public MovementHandler movement() {
        return movement;
    }

    public BuriedPlayers buriedPlayers() {
        return buriedPlayers;
    }

    public TransferSystem transfers() {
        return transfers;
    }

    public JoinQueue joins() {
        return joins;
    }

    public Bans bans() {
        return bans;
    }

    public PlayerDeleter deleter() {
        return deleter;
    }

    /** Returns the homeworld allocator, or null in a world without a universe. */
    public @Nullable HomeworldAllocator homeworlds() {
        return homeworlds;
    }
}
