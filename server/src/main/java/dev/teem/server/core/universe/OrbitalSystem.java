package dev.teem.server.core.universe;

/**
 * An orbital system: a square on the 2D universe map in which players can have holdings (settlements). Its position and
 * size are in universe units.
 *
 * @param id {@code <galaxy>/<sector>/<x>_<y>}, where x and y are its lowest corner
 */
public record OrbitalSystem(String id, int x, int y, int size) {}
