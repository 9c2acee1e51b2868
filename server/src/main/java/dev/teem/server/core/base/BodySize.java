package dev.teem.server.core.base;

import dev.teem.content.Box;
import java.util.List;

/**
 * The size of an entity's bounding box, in units of 1/256 of a block. With the feet at (x, y, z), the box covers [x -
 * halfWidth, x + halfWidth) on x, the same on z, and [y, y + height).
 */
public record BodySize(int halfWidth, int height) {
    public static final BodySize PLAYER = ofBlocks(0.6, 1.8);
    public static final BodySize DROP = ofBlocks(0.25, 0.25);

    public static BodySize ofBlocks(double width, double height) {
        return new BodySize(Math.max(1, Position.units(width / 2)), Math.max(1, Position.units(height)));
    }

    public double widthInBlocks() {
        return 2.0 * halfWidth / Position.BLOCK;
    }

    /** Returns the cells that the body overlaps. */
    public Box cellsAt(Position feet) {
        return new Box(
                feet.plus(-halfWidth, 0, -halfWidth).cell(),
                feet.plus(halfWidth - 1, height - 1, halfWidth - 1).cell());
    }

    /** Returns where a creature of this size looks and strikes from. A player's eye has a height of its own. */
    public Position eyeAt(Position feet) {
        return feet.plus(0, height * 7 / 8, 0);
    }

    /** Returns the points that sight checks test: the feet, the middle and the top of the head. */
    public List<Position> sightPointsAt(Position feet) {
        return List.of(feet, feet.plus(0, height / 2, 0), feet.plus(0, height, 0));
    }

    /** Returns the point of the body that is nearest to {@code to}. */
    public Position nearestPoint(Position feet, Position to) {
        return new Position(
                Math.max(feet.x() - halfWidth, Math.min(feet.x() + halfWidth, to.x())),
                Math.max(feet.y(), Math.min(feet.y() + height, to.y())),
                Math.max(feet.z() - halfWidth, Math.min(feet.z() + halfWidth, to.z())));
    }
}
