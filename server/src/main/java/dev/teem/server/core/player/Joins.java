package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Commons;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Processes joining players in order, from a connection's hello to its welcome: it loads or creates the player, assigns
 * a homeworld if one is needed, and finds a place to stand. A join can take several ticks. This class also handles
 * players who leave or are disconnected.
 */
public final class Joins {
    /**
     * Placing avatars and creating homeworlds are spread over ticks, so that a burst of joins does not make a tick
     * late.
     */
    private static final int MAX_JOINS_PER_TICK = 16;

    /** Restoring this many pets counts as one more join. */
    private static final int PETS_PER_JOIN = 256;

    private static final Refusal OUT_OF_MEMORY = Refusal.unavailable(
            "The player's pets and items do not fit: entities and items already take a quarter of the server's heap.");

    private static final class Join {
        final long session;
        final Account account;
        final Account normalized;
        final String species;
        long landingSinceTick = -1;

        Join(long session, Account account, Account normalized, String species) {
            this.session = session;
            this.normalized = normalized;
            this.account = account;
            this.species = species;
        }
    }

    private final Commons commons;
    private final Clock clock;
    private final Roster roster;
    private final Landings landings;
    private final Bodies bodies;
    private final Moves moves;
    private final @Nullable Settlers settlers;
    private final Consumer<Notice> notices;
    private final Map<Account, Join> waiting = new LinkedHashMap<>();
    private final Long2ObjectOpenHashMap<Join> bySession = new Long2ObjectOpenHashMap<>();
    private int workLeft;
    private boolean ringIsBusy;

    Joins(
            Commons commons,
            Roster roster,
            Landings landings,
            Bodies bodies,
            Moves moves,
            @Nullable Settlers settlers,
            Consumer<Notice> notices) {
        this.commons = commons;
        this.clock = commons.clock();
        this.roster = roster;
        this.landings = landings;
        this.bodies = bodies;
        this.moves = moves;
        this.settlers = settlers;
        this.notices = notices;
    }

    /**
     * Queues a join. A second connection of the same player replaces the first, and takes over its avatar or its place
     * in the queue.
     */
    public void join(long session, Account account, Account normalized, String species) {
        var player = roster.find(account);
        if (player != null && player.visit != null) {
            takeOver(player.visit, session);
            return;
        }
        var join = new Join(session, account, normalized, species);
        bySession.put(session, join);
        var earlier = waiting.put(account, join);
        if (earlier != null) {
            bySession.remove(earlier.session);
            notices.accept(new Notice.Dismissed(earlier.session, replaced()));
        }
        roster.need(account);
    }

    private void takeOver(Visit visit, long session) {
        notices.accept(new Notice.Dismissed(visit.session, replaced()));
        roster.disconnect(visit);
        visit.session = session;
        visit.viewSeq = 0;
        bodies.subscribe(visit, 0, 0);
        bodies.warp(visit, visit.space, visit.feet(), Warp.Cause.JOINED);
        welcome(visit);
    }

    private static Refusal replaced() {
        return new Refusal(Refusal.Code.REPLACED, "The same player has connected again.");
    }

    public void leave(long session) {
        var join = bySession.remove(session);
        if (join != null) {
            waiting.remove(join.account);
        }
        var visit = roster.visitOfSession(session);
        if (visit != null) {
            roster.disconnect(visit);
            bodies.depart(visit);
            visit.space.announce(visit.player().presence());
        }
    }

    public void dismiss(Visit visit, Refusal why) {
        notices.accept(new Notice.Dismissed(visit.session, why));
        leave(visit.session);
    }

    /** While the server is crowded with idle homeworlds, only one player joins in a tick. */
    void advance(boolean crowded) {
        workLeft = crowded ? 1 : MAX_JOINS_PER_TICK;
        ringIsBusy = false;
        var respelled = new ArrayList<Join>(0);
        for (var joins = waiting.values().iterator(); joins.hasNext() && workLeft > 0; ) {
            var join = joins.next();
            if (isUnknownSpelling(join)) {
                joins.remove();
                respelled.add(join);
                continue;
            }
            var landing = landingOf(join);
            if (landing instanceof Landing.Ready ready) {
                var visit = bodies.arrive(
                        requireNonNull(roster.find(join.account)), join.session, ready.space(), ready.feet());
                moves.watchIfInTheAir(visit);
                welcome(visit);
                visit.space.announce(visit.player().presence());
                workLeft -= 1 + visit.pets().size() / PETS_PER_JOIN;
            } else if (landing instanceof Landing.Refused refused) {
                notices.accept(new Notice.Dismissed(join.session, refused.why()));
            } else {
                continue;
            }
            joins.remove();
            bySession.remove(join.session);
        }
        for (var join : respelled) {
            bySession.remove(join.session);
            join(join.session, join.normalized, join.normalized, join.species);
        }
    }

    /**
     * Returns whether a guest's name is not in its normalized form and no player is saved under that exact spelling.
     * The join is then retried under the normalized name.
     */
    private boolean isUnknownSpelling(Join join) {
        return !join.account.equals(join.normalized) && roster.need(join.account) && roster.find(join.account) == null;
    }

    private Landing landingOf(Join join) {
        boolean known = roster.need(join.account);
        if (!known && roster.isPostponed(join.account)) {
            return isLate(join) ? new Landing.Refused(OUT_OF_MEMORY) : Landing.WAITING;
        } else if (!known) {
            ringIsBusy = true; // Homeworld searches run in join order, and this player may turn out to need one.
            return Landing.WAITING;
        }
        var player = roster.find(join.account);
        if (player == null && join.account.subject().isEmpty()) {
            return new Landing.Refused(new Refusal(Refusal.Code.MALFORMED, "A guest's name cannot be blank."));
        }
        if (player == null || (settlers != null && player.homeworld == null)) {
            var unsaved = commons.journal().refusalToSave();
            if (unsaved != null) {
                return new Landing.Refused(unsaved);
            } else if (settlers != null) {
                return settle(join, player, settlers);
            }
            player = roster.create(join.account, "");
        }
        var landing = landings.whereLeft(player);
        return isLate(join) && landing instanceof Landing.Waiting ? new Landing.Refused(Landings.tooSlow()) : landing;
    }

    /** Returns whether a join has waited too long for its landing. The first call starts the wait. */
    private boolean isLate(Join join) {
        if (join.landingSinceTick < 0) {
            join.landingSinceTick = clock.now();
        }
        return clock.hasPassed(join.landingSinceTick, Landings.PATIENCE_SECONDS);
    }

    private Landing settle(Join join, @Nullable Player known, Settlers ring) {
        var species = ring.speciesOf(join.species);
        if (species == null) {
            return new Landing.Refused(ring.unknownSpecies(join.species));
        }
        var search = ringIsBusy ? null : ring.advance();
        if (search == null) {
            ringIsBusy = true;
            return Landing.WAITING;
        }
        var site = search.site();
        if (site == null) {
            return new Landing.Refused(new Refusal(Refusal.Code.UNIVERSE_FULL, "No system in the universe has room."));
        }
        ring.settle(known != null ? known : roster.create(join.account, species.name()), species, site);
        workLeft--;
        return landingOf(join);
    }

    private void welcome(Visit visit) {
        roster.connect(visit);
        boolean awaitsSave = visit.player().foundedTick > commons.journal().savedTick();
        if (awaitsSave) {
            commons.journal().wantCheckpoint();
        }
        notices.accept(new Notice.Welcomed(visit.session, visit.player(), awaitsSave));
    }

    /** Returns how many connections are waiting for their welcome. */
    public int waiting() {
        return waiting.size();
    }
}
