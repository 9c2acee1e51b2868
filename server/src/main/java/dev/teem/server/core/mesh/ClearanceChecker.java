package dev.teem.server.core.mesh;

import static dev.teem.content.mesh.TriangleCursor.END;
import static dev.teem.server.core.base.Position.blocks;
import static dev.teem.server.core.mesh.MeshLevel.SOLID;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import java.util.function.Predicate;

/**
 * Tests whether a body has room at a position. A body stands on the surface under its middle, so on a slope or on
 * stairs the corners of its box are in the ground. The tests therefore leave out the part of the box that a step or a
 * walkable slope can reach.
 */
final class ClearanceChecker {
    /** How much nearer to a wall than half its width a path may take a body, since a navmesh simplifies outlines. */
    private static final double WALL_TOLERANCE_BLOCKS = 0.2;

    /** The share of a body's width whose square lies within the body's circle. */
    private static final double INNER_WIDTH = 0.65;

    private static final double MIN_HALF_WIDTH_BLOCKS = 0.01;

    private final MeshLevel level;
    private final TriangleQueries triangles;
    private final FloorFinder floors;
    private final InsideSolidChecker enclosure;

    ClearanceChecker(MeshLevel level, TriangleQueries triangles, FloorFinder floors) {
        this.level = level;
        this.triangles = triangles;
        this.floors = floors;
        this.enclosure = new InsideSolidChecker(triangles);
    }

    /** Returns false if a body is plainly in something solid. Every point of a path passes this test. */
    boolean fits(BodySize size, Position feet) {
        double halfWidth = (blocks(size.halfWidth()) - WALL_TOLERANCE_BLOCKS) / 2;
        return isUpperBodyClear(size, feet, Math.max(MIN_HALF_WIDTH_BLOCKS, halfWidth)) && !isEnclosed(size, feet);
    }

    /** Like {@link #fits}, but also keeps the body away from walls. This is for choosing where to put a body. */
    boolean hasRoom(BodySize size, Position feet) {
        double halfWidth = INNER_WIDTH * blocks(size.halfWidth());
        double highestGround = blocks(feet.y()) + groundReach(halfWidth);
        double top = topOf(size);
        var body = SweptBox.at(feet, halfWidth, Math.min(FloorFinder.TOLERANCE_BLOCKS, top / 2), top);
        return triangles.findOverlap(body, triangle -> isWallAbove(highestGround, triangle)) == END
                && isUpperBodyClear(size, feet, halfWidth)
                && fits(size, feet);
    }

    /**
     * Speeds up the test of a search that starts deep in a solid, where proving each candidate enclosed would use up the
     * search's work. For any other start it returns the test as it is.
     */
    Predicate<Position> skippingEnclosed(BodySize size, Position start, Predicate<Position> suits) {
        return isEnclosed(size, start)
                ? place -> !enclosure.mayContain(Vector.of(place).plus(0, topOf(size), 0)) && suits.test(place)
                : suits;
    }

    private boolean isWallAbove(double y, int triangle) {
        var mesh = level.triangles();
        return level.is(triangle, SOLID)
                && (mesh.y(mesh.vertex(triangle, 0)) > y
                        || mesh.y(mesh.vertex(triangle, 1)) > y
                        || mesh.y(mesh.vertex(triangle, 2)) > y)
                && !level.isLevel(triangle);
    }

    private boolean isUpperBodyClear(BodySize size, Position feet, double halfWidth) {
        double top = topOf(size);
        double overGround = groundReach(halfWidth);
        var base = Vector.of(feet);
        return !(overGround < top && triangles.overlapsAny(SOLID, SweptBox.at(feet, halfWidth, overGround, top)))
                && !(floors.maxLift() < top
                        && triangles.crossesAny(SOLID, base.plus(0, floors.maxLift(), 0), base.plus(0, top, 0)));
    }

    /** A small body inside a step is not enclosed, because it is lifted onto the step. */
    private boolean isEnclosed(BodySize size, Position feet) {
        double top = topOf(size);
        return enclosure.contains(Vector.of(feet).plus(0, top, 0))
                && (floors.maxLift() < top || floors.surfaceSunkInto(size, feet) == null);
    }

    /** Returns how far above the feet the ground can be within a square around them. */
    private double groundReach(double halfWidth) {
        double slope = halfWidth * Math.sqrt(2) * level.maxFloorGradient();
        return floors.maxLift() + Math.max(FloorFinder.TOLERANCE_BLOCKS - FloorFinder.STEP_MARGIN_BLOCKS, slope);
    }

    /** Returns the height that is tested. Feet may be a little above the surface, and the head with them. */
    private static double topOf(BodySize size) {
        double height = blocks(size.height());
        return height - Math.min(FloorFinder.TOLERANCE_BLOCKS, height / 4);
    }
}
