package dev.teem.server.core.navmesh;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.navmesh.NavMeshAccess.Entry;
import dev.teem.server.core.navmesh.NavMeshAccess.Exit;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans the straight routes of one walker on its navmesh, and holds what its searches need. */
final class WalkPlanner implements RoutePlanner {
    /** A walk aims at this fraction of the arrival radius from its target, so that it ends safely inside the radius. */
    static final double APPROACH_FRACTION = 0.9;

    /** A walk that a wall cuts shorter than this, in blocks, is not made. */
    private static final double MIN_BLOCKS = 0.25;

    final MeshContext context;
    final Body body;
    final Leash leash;
    final NavMesh navMesh;
    final NavMeshQuery query;
    final NavMeshAccess access;

    /** Creates a planner that requests the tiles that it lacks, and does without them. */
    WalkPlanner(MeshContext context, Body body, Leash leash) {
        this(context, body, leash, context.navMeshFor(body));
    }

    private WalkPlanner(MeshContext context, Body body, Leash leash, NavMesh navMesh) {
        this(context, body, leash, navMesh, (tileX, tileZ) -> navMesh.requestTile(tileX, tileZ, false));
    }

    private WalkPlanner(MeshContext context, Body body, Leash leash, NavMesh navMesh, NavMeshQuery.TileSource tiles) {
        this.context = context;
        this.body = body;
        this.leash = leash;
        this.navMesh = navMesh;
        query = new NavMeshQuery(navMesh, tiles, context.work);
        access = new NavMeshAccess(context, navMesh, query, body);
    }

    WalkPlanner withTiles(NavMeshQuery.TileSource tiles) {
        return new WalkPlanner(context, body, leash, navMesh, tiles);
    }

    @Override
    public @Nullable Route routeToward(Position from, Position toward) {
        var entry = access.enter(from, leash);
        if (entry == null) {
            return null;
        }
        var start = entry.point().at();
        var line = query.follow(entry.point(), leash.clipWalk(start, toward));
        boolean isWorthIt = line.isComplete() || line.end().at().groundDistance(from) >= MIN_BLOCKS;
        var builder = builderFrom(entry);
        return isWorthIt && extend(builder, line) ? builder.route() : null;
    }

    /** A navmesh has no step that a walker cannot take back, so a stroll is like any straight walk. */
    @Override
    public @Nullable Route strollToward(Position from, Position toward, SeededRandom random) {
        return routeToward(from, toward);
    }

    @Override
    public @Nullable Route directRoute(Position from, PathTarget pathTarget) {
        if (from.isWithin(pathTarget.arriveWithin(), pathTarget.to())) {
            return new Route(from);
        }
        var swim = body.mode() == MoveMode.AMPHIBIOUS && context.collision.liquidSurfaceAbove(from) != null
                ? new FlyOrSwimPlanner(context, body, leash).directRoute(from, pathTarget)
                : null;
        if (swim != null) {
            return swim;
        }
        var entry = access.enter(from, leash);
        if (entry == null) {
            return null;
        }
        var route = pathTarget.arriveWithin() > 0 ? approach(entry, pathTarget) : null;
        return route != null ? route : walkTo(entry, new WalkTarget(this, pathTarget).exactExit());
    }

    /** Returns a straight walk that ends within the arrival radius, or null. */
    private @Nullable Route approach(Entry entry, PathTarget pathTarget) {
        var target = pathTarget.to();
        var start = entry.point().at();
        double share = APPROACH_FRACTION * pathTarget.arriveWithin() / start.groundDistance(target);
        for (var aim : share < 1 ? List.of(Route.lerp(target, start, share), target) : List.of(target)) {
            var line = query.follow(entry.point(), leash.clipWalk(start, aim));
            var builder = builderFrom(entry);
            if (line.end().at().groundDistance(target) > pathTarget.arriveWithin()) {
                return null;
            } else if (extend(builder, line) && builder.route().end().isWithin(pathTarget.arriveWithin(), target)) {
                return builder.route();
            }
        }
        return null;
    }

    private @Nullable Route walkTo(Entry entry, @Nullable Exit exit) {
        var line = exit == null ? null : lineBetween(entry.point(), exit.point());
        var builder = builderFrom(entry);
        return exit != null && line != null && extend(builder, line) && leave(builder, exit) ? builder.route() : null;
    }

    /** Returns the straight line between two points of the navmesh, or null if it meets a wall or ends on another floor. */
    NavMeshQuery.@Nullable Line lineBetween(NavPoint from, NavPoint to) {
        var line = query.follow(from, to.at());
        var end = line.end();
        boolean arrives = line.isComplete()
                && (end.polygon().id() == to.polygon().id()
                        || access.floorAt(end).equals(access.floorAt(to)));
        return arrives ? line : null;
    }

    FloorRoute builderFrom(Entry entry) {
        var route = new Route(entry.approach().points().get(0));
        route.append(entry.approach());
        return new FloorRoute(route, context.section, navMesh.maxStep, context.work);
    }

    /** Extends a route to the end of a line. Returns false if that takes too much work at once, or loses the floor. */
    private boolean extend(FloorRoute builder, NavMeshQuery.Line line) {
        long lastRead = context.work.reads() + MeshContext.MAX_READS_AT_ONCE;
        while (!builder.endsAt(line.end().at())) {
            if (context.work.reads() > lastRead || !extendOnce(builder, line)) {
                return false;
            }
        }
        return true;
    }

    /** Extends a route by one piece of a line. Returns false if the exact floor does not lead where the line does. */
    boolean extendOnce(FloorRoute builder, NavMeshQuery.Line line) {
        int tolerance = navMesh.heightTolerance;
        var end = line.end().at();
        return builder.extendToward(end, line.minY() - tolerance, line.maxY() + tolerance)
                && (!builder.endsAt(end) || Math.abs(builder.route().end().y() - end.y()) <= tolerance);
    }

    /** Extends a route from the point at which it leaves the navmesh to its very end. */
    boolean leave(FloorRoute builder, Exit exit) {
        int reach = 2 * navMesh.heightTolerance;
        return builder.extendToward(
                exit.feet(), exit.feet().y() - reach, exit.feet().y() + reach);
    }

    @Override
    public PathSearch newSearch(Supplier<Position> walkerPosition, PathTarget pathTarget) {
        return new WalkSearch(this, walkerPosition, pathTarget);
    }
}
