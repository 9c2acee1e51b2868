package dev.teem.server.core.mesh;

import static dev.teem.content.mesh.TriangleCursor.END;
import static dev.teem.server.core.base.Position.blocks;
import static dev.teem.server.core.mesh.MeshLevel.CLIMBABLE;
import static dev.teem.server.core.mesh.MeshLevel.SOLID;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * Judges the moves of a body that a client's own engine controls. Engines differ in the shape of the body, and a client
 * reports only some points of its way. So the test uses the body's <em>core</em>, a slim box that lies within any capsule,
 * cylinder or box of the body's size. A move is allowed if the core has some short way from one end to the other.
 */
final class MeshMoveValidator {
    /** The core's width as a share of the body's. */
    private static final double CORE_WIDTH = 0.4;

    /** The core starts this far above the feet and ends this far below the top, clear of a capsule's round ends. */
    private static final double CORE_INSET_BLOCKS = 0.35;

    /** A move up to this long may have gone around a corner between two views. */
    private static final double CORNER_BLOCKS = 2.5;

    /**
     * The corners that a move may have gone around, each as a share of the move along it and a share to one side. They
     * reach as far as a right angle does.
     */
    private static final double[][] CORNERS = {{0.5, 0.2}, {0.5, 0.5}, {0.15, 0.35}, {0.85, 0.35}};

    /** How far from a surface a body still touches it. Engines keep a gap, which they call a skin or a margin. */
    private static final double SKIN_BLOCKS = 0.15;

    /** A surface steeper than 80 degrees is a wall, which supports nobody. */
    private static final double MIN_SUPPORT_NORMAL_Y = 0.17;

    /** The steepest stairs rise this many blocks over one. */
    private static final double MAX_STAIR_GRADIENT = 3;

    /** A player who jumps up a slope is at most this far above it. */
    private static final double JUMP_BLOCKS = 2;

    private final MeshLevel level;
    private final TriangleQueries triangles;
    private final FloorFinder floors;
    private final WorkMeter work;

    MeshMoveValidator(MeshLevel level, TriangleQueries triangles, FloorFinder floors, WorkMeter work) {
        this.level = level;
        this.triangles = triangles;
        this.floors = floors;
        this.work = work;
    }

    boolean canMove(BodySize size, Position from, Position to) {
        if (from.equals(to)) {
            return true;
        } else if (!from.isWithin(PathTarget.MAX_BLOCKS, to)) {
            return false;
        }
        var move = new Move(size, from, to);
        int high = Math.max(from.y(), to.y());
        int overStep = high + Position.units(Math.max(0, level.step() - CORE_INSET_BLOCKS));
        return move.isClear(from, to)
                || move.isClearAtHeight(high)
                || move.isClearAtHeight(overStep)
                || move.isClearAtHeight(Math.min(from.y(), to.y()))
                || (from.groundDistance(to) <= CORNER_BLOCKS && move.turnsCorner());
    }

    /** The ways that one move may have taken. */
    private final class Move {
        private final BodySize size;
        private final Position from;
        private final Position to;
        private final SweptBox start;
        private final long lastRead = work.reads() + MeshCollision.MAX_READS_AT_ONCE;

        Move(BodySize size, Position from, Position to) {
            this.size = size;
            this.from = from;
            this.to = to;
            this.start = coreBetween(from, from);
        }

        /** Tests a way that changes height only at its ends, as a step up, a step down or a hop over a curb does. */
        boolean isClearAtHeight(int y) {
            var first = new Position(from.x(), y, from.z());
            var last = new Position(to.x(), y, to.z());
            return isClear(first, last) && isClear(from, first) && isClear(last, to);
        }

        boolean turnsCorner() {
            double dx = (double) to.x() - from.x();
            double dz = (double) to.z() - from.z();
            for (double[] corner : CORNERS) {
                for (int side = -1; side <= 1; side += 2) {
                    var via = new Position(
                            from.x() + (int) Math.round(corner[0] * dx + side * corner[1] * dz),
                            Math.max(from.y(), to.y()),
                            from.z() + (int) Math.round(corner[0] * dz - side * corner[1] * dx));
                    if (isClear(from, via) && isClear(via, to)) {
                        return true;
                    }
                }
            }
            return false;
        }

        /** Triangles that the core is in at the start are ignored, so that a player who was put there can leave. */
        boolean isClear(Position first, Position last) {
            return work.reads() <= lastRead
                    && triangles.findOverlap(
                                    coreBetween(first, last),
                                    triangle -> level.is(triangle, SOLID) && !triangles.overlaps(start, triangle))
                            == END;
        }

        private SweptBox coreBetween(Position first, Position last) {
            double height = blocks(size.height());
            double inset = Math.min(CORE_INSET_BLOCKS, height / 3);
            return SweptBox.between(first, last, CORE_WIDTH * blocks(size.halfWidth()), inset, height - inset);
        }
    }

    boolean isSupported(BodySize size, Position feet) {
        double reach = blocks(size.halfWidth()) + SKIN_BLOCKS;
        var soles = solesAt(size, feet);
        if (triangles.findOverlap(soles, triangle -> level.is(triangle, SOLID) && !isWall(triangle)) != END) {
            return true;
        }
        // A wall without thickness has no top face, but a body can stand on its upper edge.
        var legs = SweptBox.at(feet, reach, CORE_INSET_BLOCKS, 2 * CORE_INSET_BLOCKS);
        return (triangles.overlapsAny(SOLID, soles) && !triangles.overlapsAny(SOLID, legs))
                || floors.liquidAbove(feet.plus(0, -Position.units(SKIN_BLOCKS), 0)) != null
                || triangles.overlapsAny(CLIMBABLE, SweptBox.at(feet, reach, -SKIN_BLOCKS, blocks(size.height())));
    }

    /** Returns the box in which a surface can carry a body. A capsule on a ledge's edge hangs partly below the ledge. */
    private static SweptBox solesAt(BodySize size, Position feet) {
        return SweptBox.at(feet, blocks(size.halfWidth()) + SKIN_BLOCKS, -2 * SKIN_BLOCKS, CORE_INSET_BLOCKS);
    }

    private boolean isWall(int triangle) {
        return Math.abs(level.triangles().normalY(triangle)) < MIN_SUPPORT_NORMAL_Y;
    }

    double slideBlocks(BodySize size, Position from, Position to) {
        double run = from.groundDistance(to);
        double slide = Math.min(run, blocks(from.y() - to.y()) / level.maxFloorGradient());
        return slide > run / 2 && (touchesSteepSlope(size, to) || touchesSteepSlope(size, from)) ? slide : 0;
    }

    private boolean touchesSteepSlope(BodySize size, Position feet) {
        return triangles.findOverlap(
                        solesAt(size, feet),
                        triangle -> level.is(triangle, SOLID) && !level.isLevel(triangle) && !isWall(triangle))
                != END;
    }

    double climbBlocks(Position from, Position to) {
        double climb = Math.min(
                blocks(to.y() - from.y()),
                from.groundDistance(to) * Math.max(MAX_STAIR_GRADIENT, level.maxFloorGradient()));
        var feet = Vector.of(to);
        return climb > 0 && floors.firstBelow(feet.plus(0, CORE_INSET_BLOCKS, 0), feet.y() - JUMP_BLOCKS) != null
                ? climb
                : 0;
    }
}
