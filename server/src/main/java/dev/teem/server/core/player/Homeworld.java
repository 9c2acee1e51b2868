package dev.teem.server.core.player;

import dev.teem.server.core.universe.OrbitalSystem;

/**
 * A player's planet.
 *
 * @param ring the radius of the ring that touched its system
 */
public record Homeworld(String space, OrbitalSystem system, int ring) {}
