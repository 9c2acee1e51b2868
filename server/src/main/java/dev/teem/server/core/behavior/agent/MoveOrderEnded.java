package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.base.Event;

/**
 * The event that tells hosts how a steering order ended.
 *
 * @param reached false if there was no path, or the creature or the entity that it followed is gone
 */
public record MoveOrderEnded(long id, boolean reached) implements Event {}
