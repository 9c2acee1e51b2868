package dev.teem.server.core.player;

import dev.teem.server.core.universe.OrbitalSystem;

/**
 * A player's homeworld: the space that was created for them, and the orbital system of the universe in which it lies.
 *
 * @param ring the radius of the square ring around the universe's center on which the search for a place found the
 *     system
 */
public record Homeworld(String space, OrbitalSystem system, int ring) {}
