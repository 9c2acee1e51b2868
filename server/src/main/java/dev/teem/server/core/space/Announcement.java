package dev.teem.server.core.space;

import dev.teem.server.core.base.Event;

/** An event for listening hosts, with the space in which it happened. */
public record Announcement(Space space, Event event) {}
