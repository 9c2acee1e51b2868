package dev.teem.server.core.reservation;

/** A key that is held until the pass of {@code expiresTick}. */
public record Claim(long holder, ClaimKey key, long expiresTick) {
    /** The {@code expiresTick} of a key that is occupied, and so has no lease. */
    public static final long NEVER = Long.MAX_VALUE;
}
