package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;

/** What the terrain needs to know of a creature in order to place it or find it a path: its size and how it moves. */
public record Body(BodySize size, MoveMode mode) {
    /**
     * Returns whether a size is more than 2 blocks wide or more than 4 tall. Terrain queries for such a body are
     * expensive, so they have budgets and limits of their own.
     */
    public static boolean isLarge(BodySize size) {
        return size.halfWidth() > Position.BLOCK || size.height() > 4 * Position.BLOCK;
    }

    public boolean flies() {
        return mode == MoveMode.FLY;
    }
}
