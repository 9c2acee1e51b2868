package dev.teem.server.core.universe;

/** Where a search ended: the system, and the first ring of the search that crossed it. */
public record Site(OrbitalSystem system, int ring) {}
