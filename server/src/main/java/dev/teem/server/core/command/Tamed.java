package dev.teem.server.core.command;

import dev.teem.server.core.base.Event;

/**
 * The event that tells hosts (the studio's game logic) that a player has tamed a creature.
 *
 * @param id the creature's id
 * @param owner the player's id
 * @param name the pet's name
 */
public record Tamed(long id, long owner, String name) implements Event {}
