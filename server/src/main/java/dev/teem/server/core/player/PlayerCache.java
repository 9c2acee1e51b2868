package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.PendingLoadCache;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.SpaceEvent;
import dev.teem.server.core.space.WorldServices;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The players who are in memory, indexed by id, account and session. An offline player is loaded from disk on request,
 * and evicted once they have not been requested for 10 s or more, or sooner if memory is short.
 */
public final class PlayerCache {
    private static final int IDLE_SECONDS = 10;

    /** A batch that is still reading its other players requests each of them again well within this time. */
    private static final int MIN_IDLE_TICKS = 5;

    /** A session has this long to follow its player to another node, counted from the player's departure. */
    private static final int HANDOVER_SECONDS = 5;

    /** However late a player in a handover is read, their session gets this much more time. */
    private static final int MIN_HANDOVER_SECONDS = 2;

    private static final int SEEN_ID_MASK = (1 << 20) - 1;

    /** One bit for the low 20 bits of each player's id that has been in memory. It never takes more than 128 KiB. */
    private final BitSet seenIds = new BitSet(0);

    private final WorldServices services;
    private final Clock clock;
    private final Long2ObjectOpenHashMap<Player> byId = new Long2ObjectOpenHashMap<>();
    private final Map<Account, Player> byAccount = new HashMap<>();
    private final Long2ObjectLinkedOpenHashMap<OnlinePlayer> bySession = new Long2ObjectLinkedOpenHashMap<>();
    /** The online guests who were saved before names were normalized, under a spelling that is not the normal one. */
    private final Set<OnlinePlayer> withUnnormalizedNames = new LinkedHashSet<>();

    private final Set<Player> inHandover = new LinkedHashSet<>();
    private final PendingLoadCache<PlayerLoad> pendingLoads;
    private final Set<PlayerLoad> postponed = new HashSet<>();
    private final TickQueue<Player> evictionChecks = new TickQueue<>();

    public PlayerCache(WorldServices services) {
        this.services = services;
        this.clock = services.clock();
        this.pendingLoads = new PendingLoadCache<>(clock, services.loads());
    }

    /**
     * Returns true if {@link #find(Account)} can give a final answer, because the player is in memory or is known not
     * to exist. Otherwise requests a load from disk and returns false. In a cluster, only {@link PlayerUnits} may
     * request a player who is not in memory.
     */
    boolean requestLoad(Account account) {
        return requestLoad(PlayerLoad.of(account));
    }

    boolean requestLoad(PlayerLoad load) {
        var player = find(load);
        if (player != null) {
            player.lastRequestedTick = clock.now();
        }
        return player != null || pendingLoads.isMissingElseRequest(load, load);
    }

    /** Returns false only if no player with this id has been in memory since the server started. */
    public boolean mayHaveSeen(long id) {
        return seenIds.get((int) id & SEEN_ID_MASK);
    }

    public @Nullable Player find(long id) {
        return byId.get(id);
    }

    public @Nullable Player find(Account account) {
        return byAccount.get(account);
    }

    public @Nullable Player find(PlayerLoad load) {
        return load.account() == null ? byId.get(load.id()) : byAccount.get(load.account());
    }

    /** Returns the online players whose account is this normalized one, in any spelling. */
    public List<OnlinePlayer> onlineInAnySpelling(Account normalized) {
        var exact = byAccount.get(normalized);
        return Stream.concat(
                        Stream.ofNullable(exact == null ? null : exact.onlinePlayer),
                        withUnnormalizedNames.stream().filter(guest -> guest.normalizedAccount.equals(normalized)))
                .toList();
    }

    public @Nullable OnlinePlayer findOnline(long player) {
        var found = byId.get(player);
        return found == null ? null : found.onlinePlayer;
    }

    public @Nullable OnlinePlayer findOnlineBySession(long session) {
        return bySession.get(session);
    }

    /** Returns the players who are online, and those who are offline but still in memory. */
    public Collection<Player> inMemory() {
        return Collections.unmodifiableCollection(byId.values());
    }

    /** Records that a player is on the disk, but is too large for the memory that is left. Their load is repeated later. */
    public void markPostponed(PlayerLoad load) {
        postponed.add(load);
    }

    boolean isPostponed(PlayerLoad load) {
        return postponed.contains(load);
    }

    boolean isLoading(Account account) {
        return pendingLoads.isLoading(PlayerLoad.of(account)) && !isPostponed(PlayerLoad.of(account));
    }

    /** Returns whether a player, or their homeworld, has been created and is not yet known to be on disk. */
    boolean isUnsaved(Player player) {
        return player.mustBeSavedTick > services.dirtyTracker().savedTick();
    }

    /** Returns the online players, in the order in which they connected. */
    public Collection<OnlinePlayer> online() {
        return Collections.unmodifiableCollection(bySession.values());
    }

    /** Delivers the result of a {@link PlayerLoad}. {@code saved} is null if there is no such player. */
    public void onPlayerLoaded(PlayerLoad load, @Nullable SavedPlayer saved) {
        postponed.remove(load);
        if (!pendingLoads.completeLoad(load)) {
            return;
        }
        if (saved == null) {
            pendingLoads.markMissing(load);
        } else if (!byId.containsKey(saved.body().id())) {
            add(saved);
        }
    }

    /** Creates a player who has never joined before. */
    Player create(Account account, String species) {
        var nowhere = Path.standing(new Position(0, 0, 0), clock.now(), 0, 0);
        var body = EntitySnapshot.of(Entity.player(services.ids().next(), species, nowhere));
        var player = add(new SavedPlayer(account, body, "", 0, Map.of(), List.of(), null, 0));
        player.isNew = true;
        player.mustBeSavedTick = clock.now();
        services.dirtyTracker().markDirty(player);
        return player;
    }

    private Player add(SavedPlayer saved) {
        boolean isNode = services.node().ownership().isShared();
        var player = new Player(saved, services.dirtyTracker(), isNode);
        if (isNode && saved.handoverTick() != 0) {
            expect(player, saved.handoverTick());
        }
        byId.put(player.id(), player);
        byAccount.put(player.account(), player);
        seenIds.set((int) player.id() & SEEN_ID_MASK);
        pendingLoads.markPresent(PlayerLoad.of(player.id()));
        pendingLoads.markPresent(PlayerLoad.of(player.account()));
        scheduleEvictionCheck(player);
        return player;
    }

    /** Marks a player who has just left their space as being on the way to another node. */
    void beginHandover(Player player) {
        expect(player, clock.now());
        services.dirtyTracker().markDirty(player);
    }

    private void expect(Player player, long departureTick) {
        player.handoverTick = departureTick;
        player.expectedUntilTick = Math.max(
                departureTick + clock.secondsToTicks(HANDOVER_SECONDS),
                clock.now() + clock.secondsToTicks(MIN_HANDOVER_SECONDS));
        inHandover.add(player);
    }

    /** Returns whether a player is in a handover that still has time to end with their arrival. */
    boolean isExpected(Player player) {
        return player.isInHandover() && clock.now() < player.expectedUntilTick;
    }

    Set<Player> inHandover() {
        return inHandover;
    }

    void endHandover(Player player) {
        player.handoverTick = 0;
        player.lastRequestedTick = clock.now();
        inHandover.remove(player);
        services.dirtyTracker().markDirty(player);
    }

    /** Ends a handover without an arrival, and tells hosts that the player is offline. */
    void abortHandover(Player player) {
        endHandover(player);
        services.hostEvents().accept(new SpaceEvent(player.spaceName, null, player.presence()));
    }

    /** Drops all that is known of an account whose player is in no space. Their changes are in this tick's checkpoint. */
    void discard(Account account) {
        var player = byAccount.get(account);
        if (player != null) {
            forget(player);
        }
        pendingLoads.markPresent(PlayerLoad.of(account));
    }

    /** Erases an offline player's records, and forgets the player. */
    void delete(Player player) {
        if (player.isInHandover()) {
            abortHandover(player);
        }
        player.deleted = true;
        services.dirtyTracker().collectDirty(); // Otherwise unsaved changes to their data would follow the erasure.
        services.dirtyTracker().erase(player.toRecord());
        services.dirtyTracker().requestCheckpoint(); // A later load must not find the player.
        forget(player);
        pendingLoads.markMissing(PlayerLoad.of(player.id()));
        pendingLoads.markMissing(PlayerLoad.of(player.account()));
    }

    void connect(OnlinePlayer onlinePlayer) {
        if (!onlinePlayer.normalizedAccount.equals(onlinePlayer.player().account())) {
            withUnnormalizedNames.add(onlinePlayer);
        }
        bySession.put(onlinePlayer.session, onlinePlayer);
    }

    void disconnect(OnlinePlayer onlinePlayer) {
        bySession.remove(onlinePlayer.session);
        withUnnormalizedNames.remove(onlinePlayer);
        onlinePlayer.player().lastRequestedTick = clock.now();
    }

    private void scheduleEvictionCheck(Player player) {
        player.lastRequestedTick = Math.max(player.lastRequestedTick, clock.now() - 1);
        evictionChecks.add(clock.now() + clock.secondsToTicks(IDLE_SECONDS), player);
    }

    /** Marks for saving the players whose avatars or pets changed in this tick. */
    public void markChangedPlayers(SpaceChanges changes) {
        for (var change : changes.entities()) {
            var entity = change.entity();
            var player =
                    entity.isPlayer() ? byId.get(entity.id()) : entity.owner() == 0 ? null : byId.get(entity.owner());
            if (player != null) {
                services.dirtyTracker().markDirty(player);
            }
        }
    }

    /**
     * Evicts, ahead of their time, the offline players who were read from the disk and are not needed any longer. A host
     * that visits every account thus cannot fill the memory. Players who have just left stay, since their cooldowns and
     * movement checks are not saved.
     */
    public void evictEarly() {
        var unneeded = byId.values().stream()
                .filter(player -> player.movementValidator == null
                        && !isUnsaved(player)
                        && !player.isInHandover()
                        && player.lastRequestedTick + MIN_IDLE_TICKS < clock.now())
                .toList();
        if (!unneeded.isEmpty()) {
            unneeded.forEach(this::forget);
            evictionChecks.sweep((player, tick) -> byId.get(player.id()) == player);
            services.dirtyTracker().requestCheckpoint(); // A later load must find their latest changes.
        }
    }

    private void forget(Player player) {
        byId.remove(player.id());
        byAccount.remove(player.account());
        inHandover.remove(player);
    }

    /**
     * Evicts the offline players who have not been requested recently. A checkpoint has long since captured their
     * changes.
     */
    public void evictIdle() {
        for (Player player; (player = evictionChecks.poll(clock.now())) != null; ) {
            if (byId.get(player.id()) != player) {
                continue; // The player has been deleted, or has been on another node since.
            }
            // A new player who is not on disk yet stays in memory. Otherwise a later welcome would not know to wait for
            // the save.
            boolean needed = player.onlinePlayer != null || player.isInHandover() || isUnsaved(player);
            if (needed || !clock.hasPassed(player.lastRequestedTick, IDLE_SECONDS)) {
                scheduleEvictionCheck(player);
            } else {
                forget(player);
            }
        }
        pendingLoads.expire();
    }
}
