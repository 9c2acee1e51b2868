package dev.teem.server.core.player;

import dev.teem.server.core.base.Event;

/**
 * An event that tells hosts (the studio's game logic) that a player came online or went offline.
 *
 * @param system the id of the orbital system of the player's homeworld, or "" if they have none
 */
public record Presence(long player, Account account, boolean online, String system) implements Event {}
