package dev.teem.server.core.reservation;

/** What a request does to a claim: acquire it, extend its lease, or give it up. */
public enum ClaimAction {
    CLAIM,
    RENEW,
    RELEASE
}
