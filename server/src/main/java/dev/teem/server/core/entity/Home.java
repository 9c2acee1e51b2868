package dev.teem.server.core.entity;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;

/**
 * Where a creature belongs.
 *
 * @param leash how far from the cell it may walk, in blocks across the ground
 */
public record Home(Cell cell, int leash) {
    public static final int NO_LEASH = Integer.MAX_VALUE;

    public boolean allows(Position point) {
        return leash == NO_LEASH || Position.floorOf(cell).groundDistance(point) <= leash;
    }
}
