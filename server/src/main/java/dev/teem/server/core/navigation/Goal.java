package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Position;

/**
 * Where a creature is to walk.
 *
 * @param within how near its feet must come, in blocks. With 0 the walk ends on the floor at {@code to}, or up to half
 *     a block aside where the body would not fit there
 * @param leashed whether the leash of its home applies
 * @param maxNodes how many places a search may visit before it gives up
 */
public record Goal(Position to, double within, Urgency urgency, boolean leashed, int maxNodes) {
    /** A goal farther than this across the ground, in blocks, cannot be reached in one walk. */
    public static final int MAX_BLOCKS = 2048;

    /** No search visits more places, whatever its goal allows. */
    public static final int MAX_NODES = 100_000;

    public Goal {
        maxNodes = Math.min(maxNodes, MAX_NODES);
    }
}
