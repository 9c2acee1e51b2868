package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Event;

/**
 * The end of a host's steering.
 *
 * @param reached false when there was no way, or the creature or what it followed is gone
 */
public record Arrival(long id, boolean reached) implements Event {}
