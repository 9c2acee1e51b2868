package dev.teem.server.core.reservation;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Manages the claims of one space. A claim reserves a target, such as a drop or a bed, for its holder until a lease
 * expires. Requests are collected during a tick and {@link #resolve} decides them together, so their order of arrival
 * changes nothing. Claims are never scanned: the space reports deaths and removals, and leases wait in a timer queue.
 */
public final class Reservations {
    private static final int DEFAULT_LEASE_SECONDS = 30;
    private static final int COMPETING_CLAIMS = 4;
    private static final long STRANGER = 0;

    /** No holder is granted more claims than this. */
    public static final int MAX_CLAIMS_PER_HOLDER = 4096;

    /** Once a space has so many claims, only holders with fewer than {@link #COMPETING_CLAIMS} are granted more. */
    public static final int MAX_CLAIMS_PER_SPACE = 65_536;

    private final Clock clock;
    private final Parties parties;
    private final ClaimTable table;
    private final BackOffs backOffs;
    private final Verdicts verdicts;
    private List<Request> posted = new ArrayList<>();

    /**
     * Claims whose target or holder has gone since the last {@link #resolve}. They are checked then, because either may
     * have come back.
     */
    private final List<Hold> doubtful = new ArrayList<>();

    public Reservations(Clock clock, Entities entities, ReservationCounts counts, Consumer<Event> hosts) {
        this.clock = clock;
        this.parties = new Parties(entities);
        this.table = new ClaimTable(clock);
        this.backOffs = new BackOffs(clock);
        this.verdicts = new Verdicts(clock, parties, counts, hosts);
    }

    /** Queues a request for the next {@link #resolve}. A {@code ttlTicks} of 0 selects the default lease. */
    public Request post(Action action, long holder, ClaimKey key, int score, int ttlTicks) {
        Invariant.check(ttlTicks >= 0, "a negative lease was asked for");
        int leaseTicks = ttlTicks == 0 ? clock.seconds(DEFAULT_LEASE_SECONDS) : ttlTicks;
        var request = new Request(action, holder, key, score, leaseTicks);
        posted.add(request);
        return request;
    }

    /** Decides all queued requests, once a tick: releases first, then renewals, then lease expiry, then new claims. */
    public void resolve() {
        backOffs.forgetDue();
        loseWhatIsGone();
        if (posted.isEmpty()) {
            endLapsedLeases();
            return;
        }
        var requests = posted;
        posted = new ArrayList<>();
        asks(Action.RELEASE, requests).forEach(this::release);
        asks(Action.RENEW, requests).forEach(this::renew);
        endLapsedLeases();
        compete(asks(Action.CLAIM, requests));
    }

    private void loseWhatIsGone() {
        for (var hold : doubtful) {
            if (table.find(hold.holder, hold.key) == null) {
                continue;
            }
            if (!parties.hasTarget(hold.key)) {
                lose(hold.holder, hold.key, Outcome.LOST_TARGET_GONE);
            } else if (!parties.canHold(hold.holder)) {
                lose(hold.holder, hold.key, Outcome.LOST_HOLDER_GONE);
            }
        }
        doubtful.clear();
    }

    private void endLapsedLeases() {
        for (Hold hold; (hold = table.pollExpired()) != null; ) {
            lose(hold.holder, hold.key, Outcome.LOST_EXPIRED);
        }
    }

    private void lose(long holder, ClaimKey key, Outcome outcome) {
        var hold = requireNonNull(table.find(holder, key));
        table.remove(hold);
        verdicts.announceLoss(hold, outcome);
    }

    /** Returns the merged requests for one action, after denying those whose holder or target is gone. */
    private List<Ask> asks(Action action, List<Request> requests) {
        var standing = new ArrayList<Ask>();
        for (var ask : Ask.gather(action, requests)) {
            if (parties.canHold(ask.holder()) && parties.hasTarget(ask.key())) {
                standing.add(ask);
            } else {
                verdicts.answer(ask, Outcome.DENIED_GONE);
            }
        }
        return standing;
    }

    private void release(Ask ask) {
        var hold = table.find(ask.holder(), ask.key());
        if (hold == null || !hold.isLeased()) {
            verdicts.answer(ask, Outcome.DENIED_NOT_HELD);
        } else {
            table.remove(hold);
            verdicts.answer(ask, Outcome.RELEASED);
        }
    }

    private void renew(Ask ask) {
        var hold = table.find(ask.holder(), ask.key());
        if (hold != null && hold.isLeased()) {
            table.lease(hold, ask.ttlTicks());
        }
        verdicts.answer(ask, hold == null ? Outcome.DENIED_NOT_HELD : Outcome.RENEWED);
    }

    private void compete(List<Ask> claims) {
        claims.sort(Ask.BEST_FIRST);
        // Filter all requests before granting any. That is what distinguishes DENIED_TAKEN from DENIED_OUTSCORED.
        for (var claim : contenders(claims)) {
            String limit = limitReachedBy(claim.holder());
            if (limit != null) {
                verdicts.throttle(claim, limit);
            } else if (admits(claim.holder(), claim.key())) {
                table.lease(table.add(claim.holder(), claim.key()), claim.ttlTicks());
                backOffs.reset(claim.holder(), claim.key());
                verdicts.answer(claim, Outcome.GRANTED);
            } else {
                denyAndBackOff(claim, Outcome.DENIED_OUTSCORED);
            }
        }
    }

    /** Names the limit that keeps a holder from having one more claim, or returns null. */
    private @Nullable String limitReachedBy(long holder) {
        int held = table.countHeldBy(holder);
        if (held >= MAX_CLAIMS_PER_HOLDER) {
            return "a holder has at most " + MAX_CLAIMS_PER_HOLDER + " claims";
        } else if (held >= COMPETING_CLAIMS && table.size() >= MAX_CLAIMS_PER_SPACE) {
            return "in a space with " + MAX_CLAIMS_PER_SPACE + " claims, a holder has at most " + COMPETING_CLAIMS;
        }
        return null;
    }

    /** Completes the requests that can be decided without competing, and returns the rest in the same order. */
    private List<Ask> contenders(List<Ask> bestFirst) {
        var contenders = new ArrayList<Ask>();
        var newClaimsByHolder = new Long2IntOpenHashMap();
        for (var claim : bestFirst) {
            backOffs.noteAsked(claim.holder(), claim.key());
            if (holds(claim.holder(), claim.key())) {
                renew(claim);
            } else if (newClaimsByHolder.addTo(claim.holder(), 1) >= COMPETING_CLAIMS) {
                verdicts.answer(claim, Outcome.DENIED_THROTTLED);
            } else if (isBackingOff(claim.holder(), claim.key())) {
                verdicts.answer(claim, Outcome.DENIED_BACKING_OFF);
            } else if (!admits(claim.holder(), claim.key())) {
                denyAndBackOff(claim, Outcome.DENIED_TAKEN);
            } else {
                contenders.add(claim);
            }
        }
        return contenders;
    }

    private void denyAndBackOff(Ask claim, Outcome outcome) {
        backOffs.noteDenied(claim.holder(), claim.key());
        verdicts.answer(claim, outcome);
    }

    private boolean admits(long holder, ClaimKey key) {
        return table.admits(holder, key, parties.capacityOf(key));
    }

    /**
     * Handles a death. The entity's claims are lost in the next {@link #resolve}. Claims on the entity remain, since a
     * corpse is still a target.
     */
    public void noteDeath(Entity entity) {
        doubtful.addAll(table.heldBy(entity.id()));
    }

    /**
     * Handles an entity's removal. Its claims end now, and its trace and back-offs are discarded. Claims on the entity
     * are lost in the next {@link #resolve}.
     */
    public void noteRemoval(Entity entity) {
        for (var hold : table.heldBy(entity.id())) {
            lose(hold.holder, hold.key, Outcome.LOST_HOLDER_GONE);
        }
        backOffs.resetAll(entity.id());
        verdicts.forget(entity.id());
        if (table.size() > 0) {
            doubtful.addAll(table.onTarget(ClaimKey.whole(entity.id())));
        }
    }

    public void openBuilding(String key) {
        parties.openBuilding(key);
    }

    /**
     * Removes a building as a target. Claims on it are lost in the next {@link #resolve}, unless it is opened again
     * first.
     */
    public void closeBuilding(String key) {
        parties.closeBuilding(key);
        doubtful.addAll(table.onTarget(ClaimKey.bed(key, 0).toWhole()));
    }

    /**
     * Claims a key at once and with no lease, as when a patient takes a bed. Returns false unless the key is free or
     * the holder already has it. The claim lasts until {@link #vacate} is called or the holder or target is gone; no
     * request ends it. The caller must ensure that both exist.
     */
    public boolean occupy(long holder, ClaimKey key) {
        var hold = table.find(holder, key);
        if (hold == null) {
            if (!admits(holder, key)) {
                return false;
            }
            hold = table.add(holder, key);
            backOffs.reset(holder, key);
        }
        table.endLease(hold);
        verdicts.note(hold, "occupied");
        return true;
    }

    /** Releases a key at once, if the holder has it. */
    public void vacate(long holder, ClaimKey key) {
        var hold = table.find(holder, key);
        if (hold != null) {
            table.remove(hold);
            verdicts.note(hold, "vacated");
        }
    }

    public boolean holds(long holder, ClaimKey key) {
        return table.find(holder, key) != null;
    }

    public boolean holdsAny(long holder) {
        return table.holdsAny(holder);
    }

    /** Whether a new holder would be denied as taken. */
    public boolean isFull(ClaimKey key) {
        return !admits(STRANGER, key);
    }

    public boolean isBackingOff(long holder, ClaimKey key) {
        return backOffs.isWaiting(holder, key);
    }

    /** Returns a holder's claims, sorted by key. */
    public List<Claim> heldBy(long holder) {
        return table.heldBy(holder).stream().map(Hold::toClaim).toList();
    }

    /** Returns all claims, sorted by holder and then by key. */
    public List<Claim> all() {
        return table.all()
                .map(Hold::toClaim)
                .sorted(Comparator.comparingLong(Claim::holder).thenComparing(Claim::key))
                .toList();
    }

    /** Returns the holders of a key, lowest id first. */
    public List<Long> holdersOf(ClaimKey key) {
        return table.on(key).stream().map(hold -> hold.holder).sorted().toList();
    }

    public @Nullable Trace traceOf(long holder) {
        return verdicts.traceOf(holder);
    }

    /** How many claims are held. */
    public int size() {
        return table.size();
    }

    /** Returns whether {@link #resolve} may be skipped: no request or loss is pending, and no lease can expire. */
    public boolean isIdle() {
        return posted.isEmpty() && doubtful.isEmpty() && !table.hasLeases();
    }
}
