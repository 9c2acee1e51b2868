package dev.teem.server.core.player;

import dev.teem.server.core.universe.OrbitalSystem;

/**
 * A player's homeworld: the space that was created for them, and its place on the universe's 2D map. The place was
 * found by walking square rings around the map's center, outward, until one passed over an orbital system with room.
 *
 * @param ring how far that ring lies from the center, in units of the map. It is only shown, and decides nothing.
 */
public record Homeworld(String space, OrbitalSystem system, int ring) {}
