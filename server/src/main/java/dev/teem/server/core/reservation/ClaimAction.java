package dev.teem.server.core.reservation;

/**
 * What a request does to a claim (an entity's reservation of a target, such as a drop): acquire it, extend the time for
 * which it lasts, or give it up.
 */
public enum ClaimAction {
    CLAIM,
    RENEW,
    RELEASE
}
