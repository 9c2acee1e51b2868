package dev.teem.server.core.voxel;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.SweptVolume;
import dev.teem.server.core.geometry.path.Route;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Smooths the waypoints of an A* path into a few straight legs. Each leg goes to the farthest waypoint that a straight
 * walk reaches, found by doubling and then by binary search. One line is tested per call, so the work can span ticks.
 */
final class PathSmoother {
    /** A creature that has moved during the search joins the path at the nearest of this many first waypoints. */
    private static final int MAX_JOIN_WAYPOINTS = 32;

    final Position from;
    final List<Position> waypoints;
    private final DirectPathPlanner directPlanner;
    private final Route route;

    // Waypoint indexes for the current leg: the first at which it may end, the farthest reached, and the nearest
    // blocked.
    private int first;
    private int reached;
    private int blocked;
    private @Nullable Route best;

    private boolean joined;
    private boolean failed;

    PathSmoother(DirectPathPlanner directPlanner, Position from, List<Position> waypoints) {
        this.directPlanner = directPlanner;
        this.from = from;
        this.waypoints = waypoints;
        route = new Route(from);
        for (int index = 1; index < Math.min(MAX_JOIN_WAYPOINTS, waypoints.size()); index++) {
            if (from.distanceSquared(waypoints.get(index)) < from.distanceSquared(waypoints.get(first))) {
                first = index;
            }
        }
    }

    boolean isDone() {
        return failed || first == waypoints.size();
    }

    /**
     * Returns the route once smoothing is done, or null if the creature cannot reach the waypoints or they are now
     * blocked.
     */
    @Nullable
    Route result() {
        return failed ? null : route;
    }

    /** Returns whether an edit touches a line that has been accepted already. */
    boolean isCutBy(Box edit) {
        return SweptVolume.intersects(directPlanner.size, route.points(), edit)
                || (best != null && SweptVolume.intersects(directPlanner.size, best.points(), edit));
    }

    /** Tests one candidate leg. */
    void advance() {
        if (best == null) {
            beginLeg();
        } else {
            int next = blocked == waypoints.size()
                    ? Math.min(blocked - 1, reached + 1 + (reached - first))
                    : (reached + blocked) >>> 1;
            var leg = legTo(next);
            if (leg == null) {
                blocked = next;
            } else {
                reached = next;
                best = leg;
            }
        }
        if (best != null && blocked - reached == 1) {
            route.append(best);
            best = null;
            first = reached + 1;
        }
    }

    private void beginLeg() {
        best = legTo(first);
        if (best != null) {
            joined = true;
            reached = first;
            blocked = waypoints.size();
        } else if (!joined && first > 0) {
            first = 0;
        } else {
            failed = true;
        }
    }

    private @Nullable Route legTo(int index) {
        return directPlanner.exactLineTo(route.end(), waypoints.get(index));
    }
}
