package dev.teem.server.core.universe;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved record of an orbital system that has at least one holding (a player's settlement), with its number of
 * holdings.
 */
public record SavedSystem(OrbitalSystem system, int holdings) implements SavedRecord {}
