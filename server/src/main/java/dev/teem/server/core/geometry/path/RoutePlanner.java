package dev.teem.server.core.geometry.path;

import dev.teem.server.core.base.Position;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plans routes for one body within one leash, the circle around a creature's home that it may not leave. The two
 * methods that return a route answer at once, with bounded work, and request any terrain that they lack. A route that
 * takes more work needs a {@link PathSearch}.
 */
public interface RoutePlanner {
    /**
     * Returns a straight route toward a point, whose y is ignored, as far as the terrain and the leash allow, or null.
     */
    @Nullable
    Route routeToward(Position from, Position toward);

    /**
     * Returns a route to the target that needs no search, or null. The route has zero length if the body is already
     * there.
     */
    @Nullable
    Route directRoute(Position from, PathTarget pathTarget);

    /**
     * Creates a search for a target to which {@link #directRoute} found no route.
     *
     * @param walkerPosition gives the current position of the body, which may keep moving during the search
     */
    PathSearch newSearch(Supplier<Position> walkerPosition, PathTarget pathTarget);
}
