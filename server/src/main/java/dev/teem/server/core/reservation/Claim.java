package dev.teem.server.core.reservation;

/**
 * A granted claim, which reserves a target such as a drop or a bed for one entity.
 *
 * @param holder the id of the entity for which the target is reserved
 * @param key what is reserved
 * @param expiresTick the tick on which the claim ends unless it is renewed, or {@link #NEVER}
 */
public record Claim(long holder, ClaimKey key, long expiresTick) {
    /** The {@code expiresTick} of a claim that never expires, such as a bed with a patient in it. */
    public static final long NEVER = Long.MAX_VALUE;
}
