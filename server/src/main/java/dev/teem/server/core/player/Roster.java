package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Lookups;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.SpaceChanges;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The players who are in memory, indexed by id, account and session. An offline player is loaded from disk on request,
 * and evicted once they have not been requested for 10 s or more.
 */
public final class Roster {
    private static final int LINGER_SECONDS = 10;

    private final Commons commons;
    private final Clock clock;
    private final Long2ObjectOpenHashMap<Player> byId = new Long2ObjectOpenHashMap<>();
    private final Map<Account, Player> byAccount = new HashMap<>();
    private final Long2ObjectLinkedOpenHashMap<Visit> bySession = new Long2ObjectLinkedOpenHashMap<>();
    private final Lookups<PlayerLoad> lookups;
    private final Set<PlayerLoad> postponed = new HashSet<>();
    private final TickQueue<Player> idle = new TickQueue<>();

    public Roster(Commons commons) {
        this.commons = commons;
        this.clock = commons.clock();
        this.lookups = new Lookups<>(clock, commons.loads());
    }

    /**
     * Returns true if {@link #find(long)} can give a final answer, because the player is in memory or is known not to
     * exist. Otherwise requests a load from disk and returns false.
     */
    public boolean need(long id) {
        return need(byId.get(id), new PlayerLoad(null, id));
    }

    boolean need(Account account) {
        return need(byAccount.get(account), new PlayerLoad(account, 0));
    }

    private boolean need(@Nullable Player player, PlayerLoad load) {
        if (player != null) {
            player.lastWantedTick = clock.now();
        }
        return player != null || lookups.isMissing(load, load);
    }

    public @Nullable Player find(long id) {
        return byId.get(id);
    }

    public @Nullable Player find(Account account) {
        return byAccount.get(account);
    }

    public @Nullable Visit visitOf(long player) {
        var found = byId.get(player);
        return found == null ? null : found.visit;
    }

    public @Nullable Visit visitOfSession(long session) {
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

    public boolean isPostponed(long id) {
        return !postponed.isEmpty() && postponed.contains(new PlayerLoad(null, id));
    }

    boolean isPostponed(Account account) {
        return !postponed.isEmpty() && postponed.contains(new PlayerLoad(account, 0));
    }

    /** Returns the online players, in the order in which they connected. */
    public Collection<Visit> online() {
        return Collections.unmodifiableCollection(bySession.values());
    }

    /** Delivers the result of a {@link PlayerLoad}. {@code saved} is null if there is no such player. */
    public void arrive(PlayerLoad load, @Nullable SavedPlayer saved) {
        postponed.remove(load);
        if (!lookups.takeAnswer(load)) {
            return;
        }
        if (saved == null) {
            lookups.noteMissing(load);
        } else if (!byId.containsKey(saved.body().id())) {
            add(saved);
        }
    }

    /** Creates a player who has never joined before. */
    Player create(Account account, String species) {
        var nowhere = Path.standing(new Position(0, 0, 0), clock.now(), 0, 0);
        var body = Likeness.of(Entity.player(commons.ids().next(), species, nowhere));
        var player = add(new SavedPlayer(account, body, "", 0, Map.of(), List.of(), null, 0));
        player.foundedTick = clock.now();
        commons.journal().markChanged(player);
        return player;
    }

    private Player add(SavedPlayer saved) {
        var player = new Player(saved, commons.journal());
        byId.put(player.id(), player);
        byAccount.put(player.account(), player);
        commons.inventories().add(player.id(), player.inventory());
        lookups.notePresent(new PlayerLoad(null, player.id()));
        lookups.notePresent(new PlayerLoad(player.account(), 0));
        linger(player);
        return player;
    }

    void connect(Visit visit) {
        bySession.put(visit.session, visit);
    }

    void disconnect(Visit visit) {
        bySession.remove(visit.session);
        visit.player().lastWantedTick = clock.now();
    }

    private void linger(Player player) {
        player.lastWantedTick = Math.max(player.lastWantedTick, clock.now() - 1);
        idle.add(clock.now() + clock.seconds(LINGER_SECONDS), player);
    }

    /** Marks for saving the players whose avatars or pets changed in this tick. */
    public void note(SpaceChanges changes) {
        for (var change : changes.entities()) {
            var entity = change.entity();
            var player =
                    entity.isPlayer() ? byId.get(entity.id()) : entity.owner() == 0 ? null : byId.get(entity.owner());
            if (player != null) {
                commons.journal().markChanged(player);
            }
        }
    }

    /**
     * Evicts the offline players who have not been requested recently. A checkpoint has long since captured their
     * changes.
     */
    public void settle() {
        for (Player player; (player = idle.poll(clock.now())) != null; ) {
            // A new player who is not on disk yet stays in memory. Otherwise a later welcome would not know to wait for
            // the save.
            boolean unsaved = player.foundedTick > commons.journal().savedTick();
            if (player.visit != null || unsaved || !clock.hasPassed(player.lastWantedTick, LINGER_SECONDS)) {
                linger(player);
            } else {
                byId.remove(player.id());
                byAccount.remove(player.account());
                commons.inventories().remove(player.id());
            }
        }
        lookups.expire();
    }
}
