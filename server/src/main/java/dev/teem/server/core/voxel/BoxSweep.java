package dev.teem.server.core.voxel;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;

/**
 * Tracks exactly which box of cells a body overlaps as it moves along a line, one change at a time. Rounding a point of
 * the line to whole position units never adds a cell to that box, so a line that is clear here is clear on every tick
 * of a path.
 */
final class BoxSweep {
    /** The body's motion along one axis. A time on the line is the fraction of units covered over {@code span}. */
    static final class Axis {
        private final int start;
        private final int sign;
        private final long span;
        private long entersAt;
        private long leavesAt;
        int min;
        int max;

        /** Whether the last change added a cell along this axis. */
        boolean grew;

        /** The body fills [from - below, from + above). */
        private Axis(int from, int to, int below, int above) {
            long low = (long) from - below;
            long high = (long) from + above;
            start = from;
            sign = Integer.compare(to, from);
            span = Math.abs((long) to - from);
            min = (int) (low >> 8);
            max = (int) ((high - 1) >> 8);
            entersAt = sign < 0 ? low - (long) min * Position.BLOCK : (max + 1L) * Position.BLOCK - high;
            leavesAt = sign < 0 ? high - (long) max * Position.BLOCK : (min + 1L) * Position.BLOCK - low;
        }

        /** Returns the cell that is farthest ahead. */
        int front() {
            return sign < 0 ? min : max;
        }

        private void enter() {
            grew = true;
            entersAt += Position.BLOCK;
            min += Math.min(sign, 0);
            max += Math.max(sign, 0);
        }

        private void leave() {
            leavesAt += Position.BLOCK;
            min += Math.max(sign, 0);
            max += Math.min(sign, 0);
        }
    }

    final Axis x;
    final Axis y;
    final Axis z;
    private final Axis[] axes;
    private long covered;
    private long span;
    private boolean entered;

    BoxSweep(BodySize size, Position from, Position to) {
        x = new Axis(from.x(), to.x(), size.halfWidth(), size.halfWidth());
        y = new Axis(from.y(), to.y(), 0, size.height());
        z = new Axis(from.z(), to.z(), size.halfWidth(), size.halfWidth());
        axes = new Axis[] {x, y, z};
    }

    /**
     * Moves to the next change of the box, or returns false if there is none. If the box shrinks and grows at the same
     * point, it shrinks first.
     */
    boolean advance() {
        covered = 2;
        span = 1;
        for (var axis : axes) {
            if (axis.leavesAt <= axis.span) {
                consider(axis.leavesAt, axis, false);
            }
        }
        for (var axis : axes) {
            if (axis.entersAt < axis.span) {
                consider(axis.entersAt, axis, true);
            }
        }
        if (covered > span) {
            return false;
        }
        for (var axis : axes) {
            axis.grew = false;
            if (axis.span > 0 && (entered ? axis.entersAt : axis.leavesAt) * span == covered * axis.span) {
                if (entered) {
                    axis.enter();
                } else {
                    axis.leave();
                }
            }
        }
        return true;
    }

    private void consider(long units, Axis axis, boolean entering) {
        if (units * span < covered * axis.span) {
            covered = units;
            span = axis.span;
            entered = entering;
        }
    }

    /** Whether the last change grew the box. */
    boolean hasGrown() {
        return entered;
    }

    /** Returns the fraction of the line at which the last change happened. */
    double fraction() {
        return (double) covered / span;
    }

    /** Returns the coordinate of the feet on an axis at the last change. */
    int at(Axis axis) {
        return (int) (axis.start + axis.sign * (covered * axis.span / span));
    }
}
