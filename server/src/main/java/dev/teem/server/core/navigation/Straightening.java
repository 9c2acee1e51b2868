package dev.teem.server.core.navigation;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns a chain of neighboring places into few legs. Each leg goes to the farthest place that a straight walk reaches,
 * which is found by doubling and then halving. The work is done one line at a time, so it can span ticks.
 */
final class Straightening {
    /** Among how many of the first places a creature that has moved on looks for the nearest. */
    private static final int JOIN_PLACES = 32;

    final Position from;
    final List<Position> places;
    private final Wayfinder wayfinder;
    private final Route route;

    // The leg being worked out: the first place that it may end at, the farthest reached, and the nearest blocked.
    private int first;
    private int reached;
    private int blocked;
    private @Nullable Route best;

    private boolean joined;
    private boolean failed;

    Straightening(Wayfinder wayfinder, Position from, List<Position> places) {
        this.wayfinder = wayfinder;
        this.from = from;
        this.places = places;
        route = new Route(from);
        for (int place = 1; place < Math.min(JOIN_PLACES, places.size()); place++) {
            if (from.distanceSquared(places.get(place)) < from.distanceSquared(places.get(first))) {
                first = place;
            }
        }
    }

    boolean isOver() {
        return failed || first == places.size();
    }

    /** Returns the route once the work is over, or null if the creature cannot join the chain or it has been cut. */
    @Nullable
    Route result() {
        return failed ? null : route;
    }

    /** Returns whether an edit touches a line that has been accepted already. */
    boolean isCutBy(Box edit) {
        return Swath.meets(wayfinder.size, route.points(), edit)
                || (best != null && Swath.meets(wayfinder.size, best.points(), edit));
    }

    /** Tries one line. */
    void advance() {
        if (best == null) {
            beginLeg();
        } else {
            int next = blocked == places.size()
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
            blocked = places.size();
        } else if (!joined && first > 0) {
            first = 0;
        } else {
            failed = true;
        }
    }

    private @Nullable Route legTo(int place) {
        var leg = wayfinder.straight.to(route.end(), places.get(place));
        return leg != null && leg.end().equals(places.get(place)) ? leg : null;
    }
}
