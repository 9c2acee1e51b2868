package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.Position;
import java.util.ArrayList;
import java.util.List;

/** A polyline from one position to another. Unlike a {@code Path}, it has no timing. */
public final class Route {
    private final List<Position> points = new ArrayList<>(2);

    public Route(Position from) {
        points.add(from);
    }

    /** Returns the point at a fraction of a line: 0 is the start and 1 is the end. */
    public static Position lerp(Position from, Position to, double fraction) {
        return new Position(
                between(from.x(), to.x(), fraction),
                between(from.y(), to.y(), fraction),
                between(from.z(), to.z(), fraction));
    }

    private static int between(long from, long to, double fraction) {
        return (int) (from + Math.round((double) (to - from) * fraction));
    }

    /** Adds a leg, or extends the last leg if the new one has the same direction. */
    public Route to(Position next) {
        int last = points.size() - 1;
        if (last > 0 && isCollinear(points.get(last - 1), end(), next)) {
            points.set(last, next);
        } else if (!next.equals(end())) {
            points.add(next);
        }
        return this;
    }

    public void append(Route rest) {
        rest.points.forEach(this::to);
    }

    public List<Position> points() {
        return points;
    }

    public Position end() {
        return points.get(points.size() - 1);
    }

    public boolean isZeroLength() {
        return points.size() == 1;
    }

    private static boolean isCollinear(Position a, Position b, Position c) {
        long ux = (long) b.x() - a.x();
        long uy = (long) b.y() - a.y();
        long uz = (long) b.z() - a.z();
        long vx = (long) c.x() - b.x();
        long vy = (long) c.y() - b.y();
        long vz = (long) c.z() - b.z();
        return ux * vy == uy * vx && ux * vz == uz * vx && uy * vz == uz * vy && ux * vx + uy * vy + uz * vz > 0;
    }
}
