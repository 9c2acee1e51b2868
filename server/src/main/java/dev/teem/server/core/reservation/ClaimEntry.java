package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;

/** The mutable record of one holder's claim on one key. Only {@link ClaimTable} writes it. */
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
