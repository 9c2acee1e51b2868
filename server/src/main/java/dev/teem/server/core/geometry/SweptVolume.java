package dev.teem.server.core.geometry;

import dev.teem.content.Box;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Route;
import java.util.ArrayList;
import java.util.List;

/**
 * Approximates the cells that a moving body passes through or stands on, as a chain of boxes that errs on the large
 * side. It is used to load the terrain along a path and to find the paths that an edit touches.
 */
public final class SweptVolume {
    private static final int COARSE_BLOCKS = 8;
    private static final int FINE_BLOCKS = 1;

    private SweptVolume() {}

    /** Requests the terrain along a polyline, and returns whether all of it is resident. */
    public static boolean requestTerrain(TerrainLoader terrain, BodySize size, List<Position> points) {
        boolean resident = true;
        for (int next = 1; next < points.size(); next++) {
            for (var piece : pieces(size, points.get(next - 1), points.get(next), COARSE_BLOCKS)) {
                resident &= terrain.requestLoad(piece);
            }
        }
        return resident;
    }

    public static boolean intersects(BodySize size, List<Position> points, Box cells) {
        for (int next = 1; next < points.size(); next++) {
            var from = points.get(next - 1);
            var to = points.get(next);
            int count = 1 + (int) (from.groundDistance(to) / FINE_BLOCKS);
            if (intersects(size, from, to, 0, count, count, cells)) {
                return true;
            }
        }
        return false;
    }

    /** Tests the pieces from {@code first} up to {@code end} of a line of {@code count} pieces, by halving. */
    private static boolean intersects(
            BodySize size, Position from, Position to, int first, int end, int count, Box cells) {
        var start = Route.lerp(from, to, (double) first / count);
        if (!boundsOf(size, start, Route.lerp(from, to, (double) end / count)).intersects(cells)) {
            return false;
        }
        int middle = (first + end) / 2;
        return middle == first
                || intersects(size, from, to, first, middle, count, cells)
                || intersects(size, from, to, middle, end, count, cells);
    }

    private static List<Box> pieces(BodySize size, Position from, Position to, int blocksEach) {
        int count = 1 + (int) (from.groundDistance(to) / blocksEach);
        var pieces = new ArrayList<Box>(count);
        for (int piece = 0; piece < count; piece++) {
            var start = Route.lerp(from, to, (double) piece / count);
            pieces.add(boundsOf(size, start, Route.lerp(from, to, (piece + 1.0) / count)));
        }
        return pieces;
    }

    private static Box boundsOf(BodySize size, Position from, Position to) {
        // The ends are rounded, which can put them a unit off the line along any axis on which it moves.
        int slackX = from.x() == to.x() ? 0 : 2;
        int slackZ = from.z() == to.z() ? 0 : 2;
        var low = new Position(Math.min(from.x(), to.x()), Math.min(from.y(), to.y()), Math.min(from.z(), to.z()));
        var high = new Position(Math.max(from.x(), to.x()), Math.max(from.y(), to.y()), Math.max(from.z(), to.z()));
        return size.cellsAt(low.plus(-slackX, -Position.BLOCK, -slackZ))
                .union(size.cellsAt(high.plus(slackX, from.y() == to.y() ? 0 : 2, slackZ)));
    }
}
