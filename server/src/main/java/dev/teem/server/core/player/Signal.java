package dev.teem.server.core.player;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.entity.Bytes;

/**
 * A game-defined message from a player to the hosts (the studio's game logic), or from a host to a player. The server
 * does not interpret the payload.
 *
 * @param player the id of the player who sends or receives it
 */
public record Signal(long player, String topic, Bytes payload) implements Event {}
