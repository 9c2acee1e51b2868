package dev.teem.server.core.reservation;

/** A granted claim: the holder has reserved the key until claims are resolved on {@code expiresTick}. */
public record Claim(long holder, ClaimKey key, long expiresTick) {
    /** The {@code expiresTick} of a claim that never expires, such as a bed with a patient in it. */
    public static final long NEVER = Long.MAX_VALUE;
}
