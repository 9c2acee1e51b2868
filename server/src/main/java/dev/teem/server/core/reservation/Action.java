package dev.teem.server.core.reservation;

/** What a holder asks for. */
public enum Action {
    CLAIM,
    RENEW,
    RELEASE
}
