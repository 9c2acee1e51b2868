package dev.teem.server.core.universe;

/**
 * The result of a search for a new holding's place: the chosen orbital system, and the first ring of the search that
 * crossed it.
 */
public record PlacementResult(OrbitalSystem system, int ring) {}
