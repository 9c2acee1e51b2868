package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;

/**
 * The mutable record of one claim: the entity with the id {@code holder} has reserved the target {@code key}. A claim
 * is leased if it has an expiry tick; a patient's claim on a bed has none. Only {@link ClaimTable} writes the record.
 */
final class ClaimEntry {
    final long holder;
    final ClaimKey key;
    long expiresTick = Claim.NEVER;
    long leasedOnTick = Clock.LONG_AGO;

    /** The tick of this claim's current entry in the lease queue. Entries for other ticks are stale. */
    long checkTick = Claim.NEVER;

    ClaimEntry(long holder, ClaimKey key) {
        this.holder = holder;
        this.key = key;
    }

    boolean isLeased() {
        return expiresTick != Claim.NEVER;
    }

    Claim toClaim() {
        return new Claim(holder, key, expiresTick);
    }
}
