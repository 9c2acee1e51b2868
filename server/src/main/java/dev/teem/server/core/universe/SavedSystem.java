package dev.teem.server.core.universe;

import dev.teem.server.core.base.Saved;

/** A generated system. */
public record SavedSystem(OrbitalSystem system, int holdings) implements Saved {}
