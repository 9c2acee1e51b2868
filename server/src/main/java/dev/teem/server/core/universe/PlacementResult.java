package dev.teem.server.core.universe;

/**
 * The orbital system that a search has chosen for a new holding (a player's settlement).
 *
 * @param ring the radius of the first ring of the search that crossed the system; rings are squares around the
 *     universe's center
 */
public record PlacementResult(OrbitalSystem system, int ring) {}
