package dev.teem.server.core.reservation;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Manages the claims of one space. A claim reserves a target, such as a drop or a bed, for one entity, its holder, so
 * that others leave the target alone. It lasts for a time, its lease, unless it is renewed. Requests are collected
 * during a tick and {@link #resolve} decides them together, so their order of arrival changes nothing. Claims are never
 * scanned: the space reports deaths and removals, and leases wait in a timer queue.
 */
public final class Reservations {
    private static final int DEFAULT_LEASE_SECONDS = 30;
    private static final int COMPETING_CLAIMS = 4;
    private static final long NO_HOLDER = 0;

    /** No holder is granted more claims than this. */
    public static final int MAX_CLAIMS_PER_HOLDER = 4096;

    /** Once a space has so many claims, only holders with fewer than {@link #COMPETING_CLAIMS} are granted more. */
    public static final int MAX_CLAIMS_PER_SPACE = 65_536;

    private final Clock clock;
    private final ClaimEligibility eligibility;
    private final ClaimTable table;
    private final BackOffs backOffs;
    private final ClaimOutcomeReporter outcomes;
    private List<ClaimRequest> posted = new ArrayList<>();

    /**
     * Claims whose target or holder has gone since the last {@link #resolve}. They are checked then, because either may
     * have come back.
     */
    private final List<ClaimEntry> toRevalidate = new ArrayList<>();

    /** {@code mayTake} is given a target and a holder, and returns false if a loot lock keeps that holder out. */
    public Reservations(
            Clock clock,
            EntityStore entities,
            BiPredicate<Entity, Entity> mayTake,
            ReservationCounts counts,
            Consumer<Event> hosts) {
        this.clock = clock;
        this.eligibility = new ClaimEligibility(entities, mayTake);
        this.table = new ClaimTable(clock);
        this.backOffs = new BackOffs(clock);
        this.outcomes = new ClaimOutcomeReporter(clock, eligibility, counts, hosts);
    }

    /**
     * Queues a request for the next {@link #resolve}.
     *
     * @param holder the id of the entity that the claim is for
     * @param score the priority among this tick's new claims on the same target; the highest wins
     * @param ttlTicks how long the claim lasts, or 0 for the default of 30 seconds
     */
    public ClaimRequest post(ClaimAction action, long holder, ClaimKey key, int score, int ttlTicks) {
        Invariant.check(ttlTicks >= 0, "a negative lease was asked for");
        int leaseTicks = ttlTicks == 0 ? clock.secondsToTicks(DEFAULT_LEASE_SECONDS) : ttlTicks;
        var request = new ClaimRequest(action, holder, key, score, leaseTicks);
        posted.add(request);
        return request;
    }

    /** Decides all queued requests, once a tick: releases first, then renewals, then lease expiry, then new claims. */
    public void resolve() {
        backOffs.expireDue();
        dropInvalidClaims();
        if (posted.isEmpty()) {
            dropExpiredClaims();
            return;
        }
        var requests = posted;
        posted = new ArrayList<>();
        mergeValidRequests(ClaimAction.RELEASE, requests).forEach(this::release);
        mergeValidRequests(ClaimAction.RENEW, requests).forEach(this::renew);
        dropExpiredClaims();
        resolveClaims(mergeValidRequests(ClaimAction.CLAIM, requests));
    }

    private void dropInvalidClaims() {
        for (var entry : toRevalidate) {
            if (table.find(entry.holder, entry.key) == null) {
                continue;
            }
            if (!eligibility.hasTarget(entry.key)) {
                lose(entry.holder, entry.key, Outcome.LOST_TARGET_GONE);
            } else if (!eligibility.canHold(entry.holder)) {
                lose(entry.holder, entry.key, Outcome.LOST_HOLDER_GONE);
            }
        }
        toRevalidate.clear();
    }

    private void dropExpiredClaims() {
        for (ClaimEntry entry; (entry = table.pollExpired()) != null; ) {
            lose(entry.holder, entry.key, Outcome.LOST_EXPIRED);
        }
    }

    private void lose(long holder, ClaimKey key, Outcome outcome) {
        var entry = requireNonNull(table.find(holder, key));
        table.remove(entry);
        outcomes.reportLoss(entry, outcome);
    }

    /** Returns the merged requests for one action, after denying those whose holder or target is gone. */
    private List<MergedClaimRequest> mergeValidRequests(ClaimAction action, List<ClaimRequest> requests) {
        var standing = new ArrayList<MergedClaimRequest>();
        for (var merged : MergedClaimRequest.mergeAll(action, requests)) {
            if (eligibility.canHold(merged.holder()) && eligibility.hasTarget(merged.key())) {
                standing.add(merged);
            } else {
                outcomes.report(merged, Outcome.DENIED_GONE);
            }
        }
        return standing;
    }

    private void release(MergedClaimRequest merged) {
        var entry = table.find(merged.holder(), merged.key());
        if (entry == null || !entry.isLeased()) {
            outcomes.report(merged, Outcome.DENIED_NOT_HELD);
        } else {
            table.remove(entry);
            outcomes.report(merged, Outcome.RELEASED);
        }
    }

    private void renew(MergedClaimRequest merged) {
        var entry = table.find(merged.holder(), merged.key());
        if (entry != null && entry.isLeased()) {
            table.lease(entry, merged.ttlTicks());
        }
        outcomes.report(merged, entry == null ? Outcome.DENIED_NOT_HELD : Outcome.RENEWED);
    }

    private void resolveClaims(List<MergedClaimRequest> claims) {
        claims.sort(MergedClaimRequest.BEST_FIRST);
        // Filter all requests before granting any. That is what distinguishes DENIED_TAKEN from DENIED_OUTSCORED.
        for (var claim : contenders(claims)) {
            String limit = limitReachedBy(claim.holder());
            if (limit != null) {
                outcomes.throttle(claim, limit);
            } else if (hasRoomFor(claim.holder(), claim.key())) {
                table.lease(table.add(claim.holder(), claim.key()), claim.ttlTicks());
                backOffs.reset(claim.holder(), claim.key());
                outcomes.report(claim, Outcome.GRANTED);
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
    private List<MergedClaimRequest> contenders(List<MergedClaimRequest> bestFirst) {
        var contenders = new ArrayList<MergedClaimRequest>();
        var newClaimsByHolder = new Long2IntOpenHashMap();
        for (var claim : bestFirst) {
            backOffs.onRequested(claim.holder(), claim.key());
            if (eligibility.isLockedAgainst(claim.holder(), claim.key())) {
                outcomes.denyAsLocked(claim);
            } else if (holds(claim.holder(), claim.key())) {
                renew(claim);
            } else if (newClaimsByHolder.addTo(claim.holder(), 1) >= COMPETING_CLAIMS) {
                outcomes.report(claim, Outcome.DENIED_THROTTLED);
            } else if (isBackingOff(claim.holder(), claim.key())) {
                outcomes.report(claim, Outcome.DENIED_BACKING_OFF);
            } else if (!hasRoomFor(claim.holder(), claim.key())) {
                denyAndBackOff(claim, Outcome.DENIED_TAKEN);
            } else {
                contenders.add(claim);
            }
        }
        return contenders;
    }

    private void denyAndBackOff(MergedClaimRequest claim, Outcome outcome) {
        backOffs.onDenied(claim.holder(), claim.key());
        outcomes.report(claim, outcome);
    }

    private boolean hasRoomFor(long holder, ClaimKey key) {
        return table.hasRoomFor(holder, key, eligibility.capacityOf(key));
    }

    /**
     * Handles a death. The entity's claims are lost in the next {@link #resolve}. Claims on the entity remain, since a
     * corpse is still a target.
     */
    public void onDeath(Entity entity) {
        toRevalidate.addAll(table.heldBy(entity.id()));
    }

    /**
     * Handles an entity's removal. Its claims end now, and its trace and back-offs are discarded. Claims on the entity
     * are lost in the next {@link #resolve}.
     */
    public void onRemoval(Entity entity) {
        for (var entry : table.heldBy(entity.id())) {
            lose(entry.holder, entry.key, Outcome.LOST_HOLDER_GONE);
        }
        backOffs.resetAll(entity.id());
        outcomes.forget(entity.id());
        if (table.size() > 0) {
            toRevalidate.addAll(table.entriesForTarget(ClaimKey.whole(entity.id())));
        }
    }

    public void openBuilding(String key) {
        eligibility.openBuilding(key);
    }

    /**
     * Removes a building as a target. Claims on it are lost in the next {@link #resolve}, unless it is opened again
     * first.
     */
    public void closeBuilding(String key) {
        eligibility.closeBuilding(key);
        toRevalidate.addAll(table.entriesForTarget(ClaimKey.bed(key, 0).toWhole()));
    }

    /**
     * Claims a key at once and with no lease, as when a patient takes a bed. Returns false unless the key is free or
     * the holder already has it. The claim lasts until {@link #vacate} is called or the holder or target is gone; no
     * request ends it. The caller must ensure that both exist.
     */
    public boolean occupy(long holder, ClaimKey key) {
        var entry = table.find(holder, key);
        if (entry == null) {
            if (!hasRoomFor(holder, key)) {
                return false;
            }
            entry = table.add(holder, key);
            backOffs.reset(holder, key);
        }
        table.endLease(entry);
        outcomes.addToTrace(entry, "occupied");
        return true;
    }

    /** Releases a key at once, if the holder has it. */
    public void vacate(long holder, ClaimKey key) {
        var entry = table.find(holder, key);
        if (entry != null) {
            table.remove(entry);
            outcomes.addToTrace(entry, "vacated");
        }
    }

    public boolean holds(long holder, ClaimKey key) {
        return table.find(holder, key) != null;
    }

    /**
     * Returns whether a holder has any claim other than an attack place. A creature that falls asleep in a fight keeps
     * its place, and must still be able to despawn.
     */
    public boolean holdsAny(long holder) {
        return table.holdsAny(holder) && !table.heldBy(holder).stream().allMatch(entry -> entry.key.isAttackPlace());
    }

    /** Whether a new holder would be denied as taken. */
    public boolean isFull(ClaimKey key) {
        return !hasRoomFor(NO_HOLDER, key);
    }

    public boolean isBackingOff(long holder, ClaimKey key) {
        return backOffs.isWaiting(holder, key);
    }

    /** Returns a holder's claims, sorted by key. */
    public List<Claim> heldBy(long holder) {
        return table.heldBy(holder).stream().map(ClaimEntry::toClaim).toList();
    }

    /** Returns all claims, sorted by holder and then by key. */
    public List<Claim> all() {
        return table.all()
                .map(ClaimEntry::toClaim)
                .sorted(Comparator.comparingLong(Claim::holder).thenComparing(Claim::key))
                .toList();
    }

    /** Returns the holders of a key, lowest id first. */
    public List<Long> holdersOf(ClaimKey key) {
        return table.entriesFor(key).stream()
                .map(entry -> entry.holder)
                .sorted()
                .toList();
    }

    public @Nullable Trace traceOf(long holder) {
        return outcomes.traceOf(holder);
    }

    /** How many claims are held. */
    public int size() {
        return table.size();
    }

    /** Returns whether {@link #resolve} may be skipped: no request or loss is pending, and no lease can expire. */
    public boolean isIdle() {
        return posted.isEmpty() && toRevalidate.isEmpty() && !table.hasLeases();
    }
}
