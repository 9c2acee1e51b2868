package dev.teem.server.core.navmesh;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.navmesh.FloorSection.Run;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds a route that keeps a walker's feet within 0.3 blocks of the floor, with few legs. Over stairs it runs through
 * the middles of the risers, as if they were a ramp. A step that is too high for that gets a short upright leg.
 */
final class FloorRoute {
    /** A longer line is built in pieces, which bounds the work that is done at once. */
    static final double MAX_LINE_BLOCKS = 64;

    /** The route passes a step's edge and its foot at most this far above or below them. */
    private static final double MAX_OFFSET_BLOCKS = 0.25;

    /** What rounding and simplifying may add to {@link #MAX_OFFSET_BLOCKS}. */
    private static final double MIN_SLACK_BLOCKS = 0.02;

    /** How far a simplified route may pass from a point that is on the floor. */
    private static final double SLACK_BLOCKS = 0.15;

    /** The route is back on the floor this far before and after a step. */
    private static final double APPROACH_BLOCKS = 0.5;

    /** Half the width of an upright leg. It puts each end over its own floor, even after rounding. */
    private static final double RISER_BLOCKS = 2.0 / Position.BLOCK;

    /** A point that the route must pass within a vertical distance, its slack. */
    private record Mark(double distance, double y, double slack) {}

    private final FloorSection section;
    private final int maxStep;
    private final WorkMeter work;
    private final Route route;
    private double widestGap;

    FloorRoute(Route route, FloorSection section, int maxStep, WorkMeter work) {
        this.route = route;
        this.section = section;
        this.maxStep = maxStep;
        this.work = work;
    }

    Route route() {
        return route;
    }

    /** Returns the longest stretch so far, in blocks, that has no floor within a step. */
    double widestGap() {
        return widestGap;
    }

    /**
     * Extends the route straight toward a point, whose y is ignored, by at most {@link #MAX_LINE_BLOCKS}. The floor
     * must lie between two heights. Returns false if it is too intricate to follow.
     */
    boolean extendToward(Position toward, int minY, int maxY) {
        var from = route.end();
        double whole = from.groundDistance(toward);
        if (whole == 0) {
            return true;
        }
        var to = whole > MAX_LINE_BLOCKS ? Route.lerp(from, toward, 1 / Math.ceil(whole / MAX_LINE_BLOCKS)) : toward;
        var runs = section.between(from, to, minY, maxY, maxStep);
        if (runs == null) {
            return false;
        }
        double length = from.groundDistance(to);
        for (var mark : simplify(marksOf(runs, Position.blocks(from.y()), length))) {
            var point = Route.lerp(from, to, mark.distance / length);
            route.to(new Position(point.x(), Position.unitsAbove(mark.y), point.z()));
        }
        return true;
    }

    boolean endsAt(Position point) {
        return route.end().x() == point.x() && route.end().z() == point.z();
    }

    private List<Mark> marksOf(List<Run> runs, double startY, double length) {
        var marks = new ArrayList<Mark>(List.of(new Mark(0, startY, 0)));
        var before = new Run(0, 0, startY, 0);
        for (var run : runs) {
            widestGap = Math.max(widestGap, run.start() - before.end());
            double rise = run.startY() - before.endY();
            if (Math.abs(rise) < MIN_SLACK_BLOCKS) {
                marks.add(onFloor(run, run.start()));
            } else {
                marks.add(onFloor(before, Math.max(before.end() - APPROACH_BLOCKS, middleOf(before))));
                addStep(marks, before, run, rise);
                marks.add(onFloor(run, Math.min(run.start() + APPROACH_BLOCKS, middleOf(run))));
            }
            before = run;
        }
        widestGap = Math.max(widestGap, length - before.end());
        marks.add(new Mark(length, before.endY(), 0));
        return marks;
    }

    private static void addStep(List<Mark> marks, Run before, Run after, double rise) {
        double half = Math.abs(rise) / 2;
        if (half <= MAX_OFFSET_BLOCKS) {
            double slack = Math.min(SLACK_BLOCKS, MAX_OFFSET_BLOCKS + MIN_SLACK_BLOCKS - half);
            marks.add(new Mark((before.end() + after.start()) / 2, before.endY() + rise / 2, slack));
        } else {
            double offset = Math.copySign(MAX_OFFSET_BLOCKS, rise);
            double first = Math.max(before.end() - RISER_BLOCKS, middleOf(before));
            double second = Math.min(after.start() + RISER_BLOCKS, middleOf(after));
            marks.add(new Mark(first, before.endY() + offset, MIN_SLACK_BLOCKS));
            marks.add(new Mark(second, after.startY() - offset, MIN_SLACK_BLOCKS));
        }
    }

    private static double middleOf(Run run) {
        return (run.start() + run.end()) / 2;
    }

    private static Mark onFloor(Run run, double distance) {
        return new Mark(distance, run.yAt(distance), SLACK_BLOCKS);
    }

    /** Returns the marks after the first that the route needs as corners, by the Douglas-Peucker algorithm. */
    private List<Mark> simplify(List<Mark> marks) {
        var corners = new ArrayList<Mark>();
        var ends = new IntArrayList(new int[] {marks.size() - 1});
        for (int first = 0; !ends.isEmpty(); ) {
            int worst = mostMissed(marks, first, ends.topInt());
            if (worst < 0) {
                first = ends.popInt();
                corners.add(marks.get(first));
            } else {
                ends.push(worst);
            }
        }
        return corners;
    }

    /** Returns the mark that the line between two others misses by the most, or -1 if it passes them all. */
    private int mostMissed(List<Mark> marks, int first, int last) {
        work.countReads((long) last - first);
        var from = marks.get(first);
        var to = marks.get(last);
        int worst = -1;
        double worstMiss = 0;
        for (int i = first + 1; i < last && from.distance < to.distance; i++) {
            var mark = marks.get(i);
            double y = from.y + (to.y - from.y) * (mark.distance - from.distance) / (to.distance - from.distance);
            double miss = Math.abs(y - mark.y) - mark.slack;
            if (miss > worstMiss) {
                worst = i;
                worstMiss = miss;
            }
        }
        return worst;
    }
}
