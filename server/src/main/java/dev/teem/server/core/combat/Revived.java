package dev.teem.server.core.combat;

import dev.teem.server.core.base.Event;

/** The event for a dead player who came back to life. */
public record Revived(long player) implements Event {}
