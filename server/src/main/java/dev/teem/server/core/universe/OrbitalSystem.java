package dev.teem.server.core.universe;

/**
 * A square of universe units that can take holdings.
 *
 * @param id {@code <galaxy>/<sector>/<x>_<y>}, from its lowest corner
 */
public record OrbitalSystem(String id, int x, int y, int size) {}
