package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Event;

/** A claim ended though its holder had not let go. */
public record ClaimLost(long holder, ClaimKey key, Outcome outcome) implements Event {}
