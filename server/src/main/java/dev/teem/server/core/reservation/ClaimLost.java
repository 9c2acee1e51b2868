package dev.teem.server.core.reservation;

import dev.teem.server.core.base.Event;

/**
 * The event that tells hosts (the studio's game logic) that a claim, an entity's reservation of a target, has ended
 * without being released.
 *
 * @param holder the id of the entity that had the claim
 * @param outcome why the claim ended: one of the {@code LOST_} outcomes
 */
public record ClaimLost(long holder, ClaimKey key, Outcome outcome) implements Event {}
