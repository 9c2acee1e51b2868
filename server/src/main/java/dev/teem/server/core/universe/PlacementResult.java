package dev.teem.server.core.universe;

/**
 * Where a new player's homeworld goes on the universe's 2D map. {@link PlacementSearch} finds it by walking square
 * rings around the map's center, from the current spawn ring outward, until a ring passes over an orbital system with
 * room.
 *
 * @param system the orbital system that was chosen
 * @param ring how far the ring on which the system was found lies from the center, in units of the map. It is
 *     stored with the homeworld and shown to the player, and decides nothing later.
 */
public record PlacementResult(OrbitalSystem system, int ring) {}
