package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Event;

/** The event that tells hosts that a claim ended without its holder releasing it. */
public record ClaimLost(long holder, ClaimKey key, Outcome outcome) implements Event {}
