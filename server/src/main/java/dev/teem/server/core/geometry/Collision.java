package dev.teem.server.core.geometry;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.PathTarget;
import org.jspecify.annotations.Nullable;

/**
 * Tests a body's bounding box against the terrain: whether it fits, can stand, can move along a line, and where it
 * falls to. These tests never request terrain, and treat terrain that is not in memory as empty unless a method says
 * otherwise. They count their work in the space's {@link WorkMeter}.
 */
public interface Collision {
    /** The height, in position units, at which a fall with no floor ends: 64 blocks below the terrain's range. */
    int VOID_Y = -64 * Position.BLOCK;

    /** Returns whether the body overlaps nothing solid. */
    boolean fits(BodySize size, Position feet);

    /** Returns whether the position is in memory, dry, clear and on solid ground. */
    boolean canStand(BodySize size, Position feet);

    /**
     * Returns whether the body touches ground, liquid or something climbable. Touching the side of a wall does not
     * count.
     */
    boolean isSupported(BodySize size, Position feet);

    /**
     * Returns whether a player's body can move in a straight line without entering anything solid. The test tolerates
     * the rounding of a client's own physics. Always false for a line longer than {@link PathTarget#MAX_BLOCKS}.
     */
    boolean canSweep(BodySize size, Position from, Position to);

    /** Returns where the body lands if it falls straight down. That is at {@link #VOID_Y} if nothing stops it. */
    Position fallDestination(BodySize size, Position feet);

    /** Returns the lowest position, at or straight above a point, where the body fits. */
    Position lowestFitAbove(BodySize size, Position feet);

    /** Returns a position where a buried body fits: straight above it, or a little to the side if that is nearer. */
    Position nearestFreePosition(BodySize size, Position buried);

    /**
     * Returns whether a creature may be put at a position and stay there. The position must be in memory and clear, and
     * suit the way of moving: a walkable floor that is dry or shallow enough to wade, swimmable liquid, or the air. The
     * body must not be in or on a block that it avoids. A flier's altitude is not tested.
     */
    boolean canOccupy(Body body, Position feet);

    /**
     * Returns the position nearest to a cell that a creature {@linkplain #canOccupy can occupy}, or null if none is
     * found within a radius in blocks. The radius does not limit the height of a floor.
     */
    @Nullable
    Position nearestPlace(Body body, Cell cell, int radius);

    /** Like {@link #fallDestination}, but a body stays where it can fly, swim or hold on to a climbable block. */
    Position restingPlace(Body body, Position feet);

    /**
     * Returns whether a body would be where it never goes of its own accord: in or on a block that it avoids, on an
     * unwalkable block, in liquid that it cannot wade or swim in, or out of water if it is a swimmer.
     */
    boolean isInHazard(Body body, Position feet);
}
