package dev.teem.server.core.player;

import dev.teem.server.core.universe.OrbitalSystem;

/**
 * A player's homeworld: the space that was created for them, and the orbital system of the universe in which it lies.
 *
 * @param ring the radius of the ring on which the placement search found the system
 */
public record Homeworld(String space, OrbitalSystem system, int ring) {}
