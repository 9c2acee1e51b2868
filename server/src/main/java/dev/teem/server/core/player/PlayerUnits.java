package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.ownership.UnitHolder;
import dev.teem.server.core.space.WorldServices;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads a player only while this node owns the unit of their account, and drops all that is known of the account when
 * the unit leaves. A player who is online, or in a handover, stays on their node. Any other player moves to the node
 * that needs them. In a single process, this class only passes requests on to the {@link PlayerCache}.
 */
public final class PlayerUnits implements UnitHolder {
    /** An id's account never changes. It is read again this often only because an unused id may become a player's. */
    private static final int ID_REREAD_SECONDS = 30;

    /** This is more ids than one batch can name. */
    private static final int MAX_IDS_WITHOUT_PLAYER = 32_768;

    /** Beyond this many spellings of one guest's name, the oldest without a player is forgotten. */
    private static final int MAX_SPELLINGS = 64;

    private final Clock clock;
    private final Ownership ownership;
    private final PlayerCache playerCache;
    private final PlayerSummaries summaries;

    /** The spellings under which each owned unit has been read. */
    private final Map<Unit, Set<Account>> spellingsByUnit = new HashMap<>();

    private final Map<Account, Unit> unitBySpelling = new HashMap<>();
    private final LongOpenHashSet idsWithoutPlayer = new LongOpenHashSet();
    private final Set<OnlinePlayer> demanded = new LinkedHashSet<>();
    private long idsReadSinceTick = Clock.LONG_AGO;

    PlayerUnits(WorldServices services, PlayerCache playerCache, PlayerSummaries summaries) {
        this.clock = services.clock();
        this.ownership = services.node().ownership();
        this.playerCache = playerCache;
        this.summaries = summaries;
        ownership.register(Unit.Kind.PLAYER, this);
    }

    /**
     * Returns true if {@link PlayerCache#find(PlayerLoad)} can give a command a final answer. Until then, ask again on
     * each tick. It stays false for a player who is {@link #elsewhere}.
     *
     * @param normalized the normalized spelling of the load's account, or null for a load by id
     * @param sinceTick when the request began to wait
     */
    public boolean request(PlayerLoad load, @Nullable Account normalized, long sinceTick) {
        if (!ownership.isShared()) {
            return playerCache.requestLoad(load);
        }
        boolean known = normalized == null
                ? requestRecord(load.id(), sinceTick)
                : requestRecord(requireNonNull(load.account()), normalized, sinceTick);
        var player = playerCache.find(load);
        return known && (player == null || !(playerCache.isUnsaved(player) || playerCache.isExpected(player)));
    }

    /** Like {@link #request}, but does not wait for a new player's first commit or for the end of a handover. */
    boolean requestRecord(Account account, Account normalized, long sinceTick) {
        return ownership.isShared()
                ? requestRecord(account, normalized.unit(), sinceTick)
                : playerCache.requestLoad(account);
    }

    private boolean requestRecord(Account account, Unit unit, long sinceTick) {
        return ownership.acquire(unit, sinceTick) && load(account, unit);
    }

    private boolean requestRecord(long id, long sinceTick) {
        var player = playerCache.find(id);
        if (player != null) {
            return requestRecord(player.account(), unitOf(player), sinceTick);
        }
        if (clock.hasPassed(idsReadSinceTick, ID_REREAD_SECONDS) || idsWithoutPlayer.size() > MAX_IDS_WITHOUT_PLAYER) {
            idsReadSinceTick = clock.now();
            idsWithoutPlayer.clear();
        }
        if (idsWithoutPlayer.contains(id)) {
            return true;
        } else if (!summaries.request(PlayerLoad.of(id), idsReadSinceTick)) {
            return false;
        }
        var summary = summaries.find(PlayerLoad.of(id), idsReadSinceTick);
        if (summary != null && !requestRecord(summary.account(), summary.normalized(), sinceTick)) {
            return false;
        }
        // The account has been read, and its player is in memory unless the id's player has been deleted.
        if (playerCache.find(id) == null) {
            idsWithoutPlayer.add(id);
        }
        return true;
    }

    private boolean load(Account account, Unit unit) {
        if (unitBySpelling.putIfAbsent(account, unit) == null) {
            var spellings = spellingsByUnit.computeIfAbsent(unit, unused -> new LinkedHashSet<>(2));
            if (spellings.size() >= MAX_SPELLINGS) {
                spellings.stream()
                        .filter(spelling -> playerCache.find(spelling) == null)
                        .findFirst()
                        .ifPresent(oldest -> {
                            spellings.remove(oldest);
                            forget(oldest);
                        });
            }
            spellings.add(account);
        }
        return playerCache.requestLoad(account);
    }

    /**
     * Returns the node on which a player is online or arriving, or {@link Ownership#NO_NODE} if the player may still
     * come here. Call it after {@link #request} has returned false.
     */
    public long elsewhere(PlayerLoad load, @Nullable Account normalized) {
        if (!ownership.isShared()) {
            return Ownership.NO_NODE;
        } else if (normalized != null) {
            return ownership.elsewhere(normalized.unit());
        }
        var summary = summaries.find(load, idsReadSinceTick);
        return summary == null
                ? Ownership.NO_NODE
                : ownership.elsewhere(summary.normalized().unit());
    }

    /** Returns whether a player's record has been read, but is too large for the memory that is left. */
    public boolean isPostponed(PlayerLoad load) {
        var summary = ownership.isShared() && load.account() == null ? summaries.find(load, idsReadSinceTick) : null;
        return playerCache.isPostponed(summary == null ? load : PlayerLoad.of(summary.account()));
    }

    /**
     * Starts to bring a player here even if they are online on another node, which then takes them out of the world.
     * Returns false until it is known whose id this is. After that, call {@link #request} in the same tick.
     */
    public boolean demand(long id, long sinceTick) {
        if (!ownership.isShared() || playerCache.find(id) != null) {
            return true;
        } else if (!summaries.request(PlayerLoad.of(id), sinceTick)) {
            return false;
        }
        // The account is read afresh, because it may belong to a new player since this id's player was deleted.
        var summary = summaries.find(PlayerLoad.of(id), sinceTick);
        if (summary == null) {
            idsWithoutPlayer.add(id);
        } else {
            ownership.demand(summary.normalized().unit(), sinceTick);
        }
        return true;
    }

    /** Returns the {@linkplain Ownership#tenure tenure} of a player who is in memory. */
    public long tenureOf(Player player) {
        return ownership.isShared() ? ownership.tenure(unitOf(player)) : 0;
    }

    private Unit unitOf(Player player) {
        return requireNonNull(unitBySpelling.get(player.account()));
    }

    /** Transfers an account with this tick's checkpoint. Returns false if it is not here, or is online here. */
    boolean transfer(Account normalized, long node) {
        var unit = normalized.unit();
        if (!ownership.owns(unit)
                || !playerCache.onlineInAnySpelling(normalized).isEmpty()) {
            return false;
        }
        forget(unit);
        ownership.release(unit, node);
        return true;
    }

    /** Returns the online players whom another node has demanded since the last call. */
    List<OnlinePlayer> takeDemanded() {
        var taken = List.copyOf(demanded);
        demanded.clear();
        return taken;
    }

    @Override
    public Hold holdOn(Unit unit) {
        var hold = Hold.NONE;
        for (var account : spellingsByUnit.getOrDefault(unit, Set.of())) {
            var player = playerCache.find(account);
            if (player != null && (player.onlinePlayer != null || player.isInHandover())) {
                return Hold.PINNED;
            } else if (playerCache.isLoading(account)) {
                hold = Hold.BUSY;
            } else if (player != null && hold == Hold.NONE) {
                hold = Hold.CACHED;
            }
        }
        return hold;
    }

    @Override
    public void forget(Unit unit) {
        var spellings = spellingsByUnit.remove(unit);
        if (spellings != null) {
            spellings.forEach(this::forget);
        }
    }

    private void forget(Account spelling) {
        unitBySpelling.remove(spelling);
        playerCache.discard(spelling);
    }

    @Override
    public void unpin(Unit unit, long nextOwner) {
        demanded.addAll(playerCache.onlineInAnySpelling(Account.of(unit)));
    }

    /** Reads the player at once. If the unit came in a handover, it is then pinned before another node can take it. */
    @Override
    public void onAcquired(Unit unit) {
        load(Account.of(unit), unit);
    }
}
