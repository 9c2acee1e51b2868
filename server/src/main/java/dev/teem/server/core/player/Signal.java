package dev.teem.server.core.player;

import dev.teem.server.core.base.Event;
import dev.teem.server.core.entity.Bytes;

/** A message of the game's own, from a player to the hosts or from a host to a player. */
public record Signal(long player, String topic, Bytes payload) implements Event {}
