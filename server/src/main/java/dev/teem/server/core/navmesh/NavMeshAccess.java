package dev.teem.server.core.navmesh;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.mesh.FloorFinder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Connects positions to a navmesh. A body may stand where the navmesh is not, such as close to a wall or on a block
 * that it avoids. The short walk between such a place and the navmesh is tested against the triangles.
 */
final class NavMeshAccess {
    /** A position this near to a polygon, in position units, has only left it by rounding. */
    static final int ROUNDING = 4;

    /** How far a walker goes to get onto the navmesh, in blocks. */
    private static final int MAX_ENTRY_BLOCKS = 8;

    /** A walk to a point may end this many blocks aside if the body does not fit there. */
    private static final double MAX_ASIDE_BLOCKS = 0.5;

    private static final int MAX_CANDIDATES = 4;
    private static final double SAMPLE_BLOCKS = 0.25;

    /**
     * How a walk gets onto the navmesh.
     *
     * @param approach the way from the walker's feet to the point, which has zero length for most walks
     */
    record Entry(Route approach, NavPoint point) {}

    /**
     * Where a walk leaves the navmesh.
     *
     * @param feet where the walk ends, which is on the exact floor at the point or a short way from it
     */
    record Exit(NavPoint point, Position feet) {}

    private final MeshContext context;
    private final NavMesh navMesh;
    private final NavMeshQuery query;
    private final Body body;

    /** The width of the strip along walls that the navmesh leaves out, at most, in position units. */
    private final int margin;

    NavMeshAccess(MeshContext context, NavMesh navMesh, NavMeshQuery query, Body body) {
        this.context = context;
        this.navMesh = navMesh;
        this.query = query;
        this.body = body;
        margin = (navMesh.profile.marginCells() + 2) * navMesh.profile.cellSide();
    }

    /** Returns the point of the navmesh that feet stand on, or null if they are not on it. */
    @Nullable
    NavPoint pointUnder(Position feet) {
        for (var point : query.pointsNear(feet, ROUNDING, navMesh.heightTolerance)) {
            if (isOnFloorOf(point, feet)) {
                return point;
            }
        }
        return null;
    }

    /** Returns whether feet at or beside a point of the navmesh are on its floor, and not on one above or below it. */
    boolean isOnFloorOf(NavPoint point, Position feet) {
        return isLevelWith(point.at(), feet) || isLevelWith(floorAt(point), feet);
    }

    private static boolean isLevelWith(Position floor, Position feet) {
        return Math.abs(Position.blocks(floor.y() - feet.y())) <= FloorFinder.TOLERANCE_BLOCKS;
    }

    /** Returns the exact floor at a point of the navmesh. */
    Position floorAt(NavPoint point) {
        return context.section.floorNear(point.at(), navMesh.maxStep, navMesh.heightTolerance);
    }

    /** Returns how a walker gets onto the navmesh, or null if it cannot. */
    @Nullable
    Entry enter(Position feet, Leash leash) {
        // An amphibian may be swimming, and then dives to the bottom first.
        var floor = body.mode() == MoveMode.AMPHIBIOUS ? context.collision.fallDestination(body.size(), feet) : feet;
        floor = isLevelWith(floor, feet) ? feet : floor;
        var under = pointUnder(floor);
        if (under != null) {
            return new Entry(new Route(feet).to(floor), under);
        } else if (!query.hasTileAt(floor)) {
            return null;
        }
        var near = enterWithin(2 * margin, feet, floor, leash);
        return near != null ? near : enterWithin(margin + MAX_ENTRY_BLOCKS * Position.BLOCK, feet, floor, leash);
    }

    private @Nullable Entry enterWithin(int radius, Position feet, Position floor, Leash leash) {
        for (var point : candidates(floor, radius)) {
            // A creature on the edge of its leash may overstep it a little, since it would otherwise be stuck.
            var walk =
                    leash.comesWithin(Position.blocks(margin), point.at()) ? walkOffMesh(floor, floorAt(point)) : null;
            if (walk != null) {
                var approach = new Route(feet);
                approach.append(walk);
                return new Entry(approach, point);
            }
        }
        return null;
    }

    /** Returns how a walk ends at a place on a floor, or just beside it if the body does not fit there, or null. */
    @Nullable
    Exit exitTo(Position floor) {
        var under = pointUnder(floor);
        if (under != null) {
            return new Exit(under, floor);
        } else if (!query.hasTileAt(floor)) {
            return null;
        }
        var candidates = candidates(floor, 2 * margin);
        if (context.collision.canOccupy(body, floor)) {
            for (var point : candidates) {
                if (walkOffMesh(floorAt(point), floor) != null) {
                    return new Exit(point, floor);
                }
            }
        }
        double maxAside =
                MAX_ASIDE_BLOCKS + Position.blocks(margin - body.size().halfWidth());
        for (var point : candidates) {
            var aside = floorAt(point);
            if (aside.isWithin(maxAside, floor)) {
                return new Exit(point, aside);
            }
        }
        return null;
    }

    private List<NavPoint> candidates(Position floor, int radius) {
        var points = query.pointsNear(floor, radius, Math.max(navMesh.heightTolerance, radius / 2));
        return points.subList(0, Math.min(MAX_CANDIDATES, points.size()));
    }

    /** Returns a straight walk between two places on the floor, or null if the triangles do not allow it. */
    private @Nullable Route walkOffMesh(Position from, Position to) {
        var builder = new FloorRoute(new Route(from), context.section, navMesh.maxStep, context.work);
        int minY = Math.min(from.y(), to.y()) - navMesh.heightTolerance;
        int maxY = Math.max(from.y(), to.y()) + navMesh.heightTolerance;
        boolean hasFloor = builder.extendToward(to, minY, maxY)
                && builder.widestGap() <= FloorSection.CRACK_BLOCKS
                && isLevelWith(builder.route().end(), to);
        return hasFloor && isPassable(builder.route().points()) ? builder.route() : null;
    }

    /** Returns whether a body passes no wall along some points, and enters no hazard. It may leave one. */
    private boolean isPassable(List<Position> points) {
        var collision = context.collision;
        var needle = new BodySize(1, 1);
        var last = points.get(0);
        boolean inHazard = collision.isInHazard(body, last);
        for (int next = 1; next < points.size(); next++) {
            int samples = (int) Math.ceil(points.get(next - 1).distance(points.get(next)) / SAMPLE_BLOCKS);
            for (int sample = 1; sample <= samples; sample++) {
                var feet = Route.lerp(points.get(next - 1), points.get(next), (double) sample / samples);
                boolean wasInHazard = inHazard;
                inHazard = collision.isInHazard(body, feet);
                // The needle finds a wall that is too thin for the samples to land in.
                if ((inHazard && !wasInHazard)
                        || !collision.fits(body.size(), feet)
                        || !collision.isClear(
                                needle, last.plus(0, navMesh.maxStep, 0), feet.plus(0, navMesh.maxStep, 0))) {
                    return false;
                }
                last = feet;
            }
        }
        return true;
    }
}
