package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.Position;

/**
 * The destination of a creature's walk, and the limits on the search for a path to it.
 *
 * @param arriveWithin how near the feet must come, in blocks. With 0 the walk ends on the floor at {@code to}, or
 *     up to half a block aside if the body would not fit there
 * @param leashed whether the walk must stay within the creature's leash, the limit on its distance from home
 * @param maxNodes how many nodes the search may visit before it gives up
 */
public record PathTarget(Position to, double arriveWithin, PathPriority priority, boolean leashed, int maxNodes) {
    /** A target farther away than this horizontally, in blocks, cannot be reached in one walk. */
    public static final int MAX_BLOCKS = 2048;

    /** The upper limit on {@code maxNodes}. */
    public static final int MAX_NODES = 100_000;

    public PathTarget {
        maxNodes = Math.min(maxNodes, MAX_NODES);
    }
}
