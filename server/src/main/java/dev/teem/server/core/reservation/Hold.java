package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Clock;

/** One holder's grip on one key. Only {@link ClaimTable} writes it. */
final class Hold {
    final long holder;
    final ClaimKey key;
    long expiresTick = Claim.NEVER;
    long leasedOnTick = Clock.LONG_AGO;

    /** The tick of the one entry in the lease queue that still counts. */
    long checkTick = Claim.NEVER;

    Hold(long holder, ClaimKey key) {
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
