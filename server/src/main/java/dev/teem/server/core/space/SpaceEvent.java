package dev.teem.server.core.space;

import dev.teem.server.core.base.Event;

/**
 * An event for the hosts (the studio's game logic) that listen for events, together with the space in which it
 * happened.
 */
public record SpaceEvent(Space space, Event event) {}
