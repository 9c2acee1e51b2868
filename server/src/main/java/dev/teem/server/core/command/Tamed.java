package dev.teem.server.core.command;

import dev.teem.server.core.base.Event;

/** The event that a player has tamed a creature. */
public record Tamed(long id, long owner, String name) implements Event {}
