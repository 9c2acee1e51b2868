package dev.teem.content;

/** How near to and how far from players something may spawn, in blocks. {@code max} may be infinite. */
public record SpawnDistance(double min, double max) {}
