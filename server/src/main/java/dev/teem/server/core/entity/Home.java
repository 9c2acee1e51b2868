package dev.teem.server.core.entity;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;

/**
 * A creature's home cell, and its leash: the limit on how far from home it may walk.
 *
 * @param leash the horizontal distance, in blocks
 */
public record Home(Cell cell, int leash) {
    public static final int NO_LEASH = Integer.MAX_VALUE;

    public boolean allows(Position point) {
        return leash == NO_LEASH || Position.floorOf(cell).groundDistance(point) <= leash;
    }
}
