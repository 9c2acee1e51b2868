package dev.teem.server.core.navmesh;

import static dev.teem.server.core.base.Position.blocks;

import dev.teem.content.mesh.TriangleCursor;
import dev.teem.content.mesh.TriangleMesh;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.mesh.FloorFinder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exact height of the floor under a straight walk. The level's triangles are cut with the upright plane of the
 * walk, and the section follows the highest cut that is within a step of the height so far. Distances along the walk
 * and heights are in blocks.
 */
final class FloorSection {
    /** A straight piece of floor, from one distance along the walk to a greater one. */
    record Run(double start, double end, double startY, double gradient) {
        double yAt(double distance) {
            return startY + (distance - start) * gradient;
        }

        double endY() {
            return yAt(end);
        }
    }

    /** Distances and heights that differ by less than this are the same. */
    private static final double EPSILON = 1e-4;

    /** Feet pass over a crack or a groove that is narrower than this. */
    static final double CRACK_BLOCKS = 0.25;

    private static final double MIN_CRACK_DEPTH_BLOCKS = 0.02;

    /** A triangle whose normal has a smaller y is a wall, which has no height to speak of. */
    private static final double MIN_NORMAL_Y = 0.05;

    /** A section over more triangles than this is not made, and neither is the walk. */
    private static final int MAX_CUTS = 16_384;

    private static final int READS_PER_CUT = 4;

    private final TriangleMesh mesh;
    private final TriangleCursor cursor;
    private final WorkMeter work;

    FloorSection(TriangleMesh mesh, WorkMeter work) {
        this.mesh = mesh;
        this.cursor = mesh.cursor();
        this.work = work;
    }

    /** Returns the point of the highest floor within a vertical distance of a point, or the point if there is none. */
    Position floorNear(Position point, int maxRise, int maxDrop) {
        double x = blocks(point.x());
        double z = blocks(point.z());
        double top = blocks(point.y() + maxRise);
        double bottom = blocks(point.y() - maxDrop);
        double nearest = TriangleMesh.MISS;
        cursor.startSegment(x, top, z, x, bottom, z);
        for (int triangle; (triangle = cursor.next()) != TriangleCursor.END; ) {
            double fraction = mesh.intersect(triangle, x, top, z, x, bottom, z);
            if (fraction < nearest && isGround(triangle)) {
                nearest = fraction;
            }
        }
        work.countReads(cursor.work());
        return nearest == TriangleMesh.MISS
                ? point
                : new Position(point.x(), Position.unitsAbove(top + nearest * (bottom - top)), point.z());
    }

    private boolean isGround(int triangle) {
        return mesh.block(triangle).solid() && mesh.normalY(triangle) >= MIN_NORMAL_Y;
    }

    /**
     * Returns the floor from one point to another, whose y is ignored, or null if it has too many triangles. There is
     * a gap between two runs where nothing is within a step. Only triangles between two heights are looked at.
     */
    @Nullable
    List<Run> between(Position from, Position to, int minY, int maxY, int maxStep) {
        var cuts = cut(from, to, minY, maxY);
        return cuts == null ? null : follow(cuts, from.groundDistance(to), blocks(from.y()), blocks(maxStep));
    }

    /** Returns the lines in which the plane of a walk meets the ground's triangles, ordered by their starts. */
    private @Nullable List<Run> cut(Position from, Position to, int minY, int maxY) {
        double x = blocks(from.x());
        double z = blocks(from.z());
        double dx = blocks(to.x() - from.x());
        double dz = blocks(to.z() - from.z());
        double length = from.groundDistance(to);
        var cuts = new ArrayList<Run>();
        cursor.startSweep(x, blocks(minY), z, x, blocks(maxY), z, dx, 0, dz);
        for (int triangle; cuts.size() <= MAX_CUTS && (triangle = cursor.next()) != TriangleCursor.END; ) {
            var cut = cut(triangle, x, z, dx / length, dz / length);
            if (cut != null && cut.end > 0 && cut.start < length && isGround(triangle)) {
                cuts.add(cut);
            }
        }
        work.countReads(cursor.work() + (long) READS_PER_CUT * cuts.size());
        cuts.sort(Comparator.comparingDouble(Run::start));
        return cuts.size() <= MAX_CUTS ? cuts : null;
    }

    private @Nullable Run cut(int triangle, double x, double z, double directionX, double directionZ) {
        double start = Double.POSITIVE_INFINITY;
        double end = Double.NEGATIVE_INFINITY;
        double startY = 0;
        double endY = 0;
        for (int corner = 0; corner < 3; corner++) {
            int a = mesh.vertex(triangle, corner);
            int b = mesh.vertex(triangle, (corner + 1) % 3);
            double asideA = (mesh.x(a) - x) * directionZ - (mesh.z(a) - z) * directionX;
            double asideB = (mesh.x(b) - x) * directionZ - (mesh.z(b) - z) * directionX;
            if (asideA == 0 || asideA * asideB < 0) {
                double share = asideA == 0 ? 0 : asideA / (asideA - asideB);
                double along = (lerp(mesh.x(a), mesh.x(b), share) - x) * directionX
                        + (lerp(mesh.z(a), mesh.z(b), share) - z) * directionZ;
                double y = lerp(mesh.y(a), mesh.y(b), share);
                startY = along < start ? y : startY;
                start = Math.min(start, along);
                endY = along > end ? y : endY;
                end = Math.max(end, along);
            }
        }
        return end - start > EPSILON ? new Run(start, end, startY, (endY - startY) / (end - start)) : null;
    }

    private List<Run> follow(List<Run> cuts, double length, double startY, double maxStep) {
        var runs = new ArrayList<Run>();
        var active = new ArrayList<Run>();
        int unseen = 0;
        double y = startY;
        for (double at = 0; at < length - EPSILON; ) {
            double ahead = at + EPSILON;
            while (unseen < cuts.size() && cuts.get(unseen).start <= ahead) {
                active.add(cuts.get(unseen++));
            }
            active.removeIf(cut -> cut.end <= ahead);
            work.countReads(1L + active.size());
            double until = unseen < cuts.size() ? Math.min(length, cuts.get(unseen).start) : length;
            var floor = highestWithinStep(active, ahead, y, maxStep);
            // Feet that are on their way already may begin a little above their floor.
            double minDepth = runs.isEmpty() ? FloorFinder.TOLERANCE_BLOCKS : MIN_CRACK_DEPTH_BLOCKS;
            boolean isLower = floor != null && floor.yAt(at) < y - minDepth;
            if (floor != null && !(isLower && isCrack(floor, at, y, cuts.subList(unseen, cuts.size()), maxStep))) {
                until = Math.min(until, endOfLead(floor, active, ahead));
                add(runs, new Run(at, until, floor.yAt(at), floor.gradient));
                y = floor.yAt(until);
            }
            at = until;
        }
        return runs;
    }

    private static @Nullable Run highestWithinStep(List<Run> cuts, double at, double y, double maxStep) {
        Run highest = null;
        for (var cut : cuts) {
            if (Math.abs(cut.yAt(at) - y) <= maxStep && (highest == null || cut.yAt(at) > highest.yAt(at))) {
                highest = cut;
            }
        }
        return highest;
    }

    /** Returns whether a lower floor only shows through a crack, such as the one between two treads of open stairs. */
    private boolean isCrack(Run floor, double at, double y, List<Run> later, double maxStep) {
        double lowY = floor.yAt(at);
        for (var cut : later) {
            work.countReads(1);
            if (cut.start > at + CRACK_BLOCKS) {
                break;
            } else if (cut.startY > floor.yAt(cut.start) + (y - lowY) / 2 && Math.abs(cut.startY - y) <= maxStep) {
                return true;
            }
        }
        return false;
    }

    /** Returns where a floor ends, or where another cut comes up through it if that is sooner. */
    private static double endOfLead(Run floor, List<Run> cuts, double at) {
        double end = floor.end;
        for (var cut : cuts) {
            double depth = floor.yAt(at) - cut.yAt(at);
            if (depth >= 0 && cut.gradient > floor.gradient + EPSILON) {
                end = Math.min(end, at + depth / (cut.gradient - floor.gradient));
            }
        }
        return end;
    }

    /** Adds a run, or lengthens the last one if the new one goes straight on from it. */
    private static void add(List<Run> runs, Run run) {
        var last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null
                && run.start - last.end < EPSILON
                && Math.abs(last.yAt(run.start) - run.startY) < EPSILON
                && Math.abs(last.yAt(run.end) - run.endY()) < EPSILON) {
            runs.set(runs.size() - 1, new Run(last.start, run.end, last.startY, last.gradient));
        } else {
            runs.add(run);
        }
    }

    private static double lerp(double from, double to, double share) {
        return from + (to - from) * share;
    }
}
