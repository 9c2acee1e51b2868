package dev.teem.server.core.player;

import dev.teem.server.core.base.Event;

/**
 * A player came online or went offline.
 *
 * @param system that of their homeworld, or ""
 */
public record Presence(long player, Account account, boolean online, String system) implements Event {}
