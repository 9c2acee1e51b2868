package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.Position;

/**
 * The destination of a creature's walk, and the limits on the search for a path to it.
 *
 * @param arriveWithin how near the feet must come, in blocks. With 0 the walk ends on the floor at {@code to}, or
 *     up to half a block aside if the body would not fit there
 * @param leashed whether the walk must stay within the creature's leash, the limit on its distance from home
 * @param maxNodes how many nodes the search may visit before it gives up
 * @param acceptsNearest whether a walk that cannot reach the target goes to the nearest point that it can reach
 */
public record PathTarget(
        Position to,
        double arriveWithin,
        PathPriority priority,
        boolean leashed,
        int maxNodes,
        boolean acceptsNearest) {
    /** A target farther away than this horizontally, in blocks, cannot be reached in one walk. */
    public static final int MAX_BLOCKS = 2048;

    /** The upper limit on {@code maxNodes}. */
    public static final int MAX_NODES = 100_000;

    public PathTarget {
        maxNodes = Math.min(maxNodes, MAX_NODES);
    }

    /** Creates a target for a walk that does not start unless it can get there. */
    public PathTarget(Position to, double arriveWithin, PathPriority priority, boolean leashed, int maxNodes) {
        this(to, arriveWithin, priority, leashed, maxNodes, false);
    }

    /** Returns this target for a walk that gets as near as it can. A walk that ends short reports "not reached". */
    public PathTarget orNearest() {
        return new PathTarget(to, arriveWithin, priority, leashed, maxNodes, true);
    }
}
