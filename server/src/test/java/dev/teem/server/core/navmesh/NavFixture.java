package dev.teem.server.core.navmesh;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.mesh.EveryTriangle;
import dev.teem.server.navbake.NavTileSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The terrain of one mesh space without a world around it. Each tick answers the loads of the tick before. */
final class NavFixture {
    final Clock clock = new Clock(20, 0, 0);
    final NavTileSource source = new NavTileSource();
    final List<NavTileLoad> unanswered = new ArrayList<>();
    final Mesh level;
    final NavMeshes navMeshes;
    final TerrainQueries queries;

    NavFixture(Content content, long heapBytes) {
        var terrain = content.spaces().get("keep").terrain();
        level = terrain.mesh();
        navMeshes =
                new NavMeshes(clock, new ContentHolder(content), load -> unanswered.add((NavTileLoad) load), heapBytes);
        queries = new MeshTerrain(terrain, clock, navMeshes).queries();
    }

    NavFixture(Content content) {
        this(content, 1L << 30);
    }

    void tick() {
        navMeshes.endTick();
        clock.advance();
        unanswered.forEach(
                load -> navMeshes.onTileLoaded(load, source.load(load).tile()));
        unanswered.clear();
    }

    NavMesh navMeshFor(Body body) {
        return navMeshes.of(level, NavProfile.of(body, level));
    }

    boolean isOnNavMesh(Body body, Position feet) {
        var navMesh = navMeshFor(body);
        return !new NavMeshQuery(navMesh, navMesh::residentTile, new WorkMeter())
                .pointsNear(feet, 0, Position.BLOCK / 2)
                .isEmpty();
    }

    /** Runs a search to its end. */
    PathSearch search(Body body, Position from, PathTarget target) {
        return finish(queries.pathfinder().plannerFor(body, Leash.NONE).newSearch(() -> from, target));
    }

    PathSearch finish(PathSearch search) {
        while (search.state() == PathSearch.State.RUNNING || search.state() == PathSearch.State.AWAITING_TERRAIN) {
            if (search.state() == PathSearch.State.RUNNING) {
                search.step();
            } else {
                tick();
                search.tryResume();
            }
        }
        return search;
    }

    static PathTarget exactly(Position to) {
        return new PathTarget(to, 0, PathPriority.URGENT, false, PathTarget.MAX_NODES);
    }

    /** Returns a random place on any floor that a body can occupy. */
    Position randomPlace(Body body, Random random) {
        var bounds = level.bounds();
        while (true) {
            var floors = queries.spawnLocator()
                    .floorsAt(
                            bounds.min().x() + random.nextInt(bounds.sizeX()),
                            bounds.min().z() + random.nextInt(bounds.sizeZ()));
            var place = floors.isEmpty() ? null : floors.get(random.nextInt(floors.size()));
            if (place != null && queries.collision().canOccupy(body, place)) {
                return place;
            }
        }
    }

    static double lengthOf(Route route) {
        var points = route.points();
        return IntStream.range(1, points.size())
                .mapToDouble(next -> points.get(next - 1).groundDistance(points.get(next)))
                .sum();
    }

    /** Returns what is wrong with a walker's route, or null. It tests every triangle. */
    String faultOf(Body body, Route route) {
        var points = route.points();
        for (int next = 1; next < points.size(); next++) {
            var from = points.get(next - 1);
            var to = points.get(next);
            double overStep = level.step() + 0.4;
            if (body.size().height() > Position.units(overStep)
                    && !EveryTriangle.crossings(
                                    level.triangles(),
                                    Levels.blocks(from, overStep),
                                    Levels.blocks(to, overStep),
                                    Block::solid)
                            .isEmpty()) {
                return "passes a triangle between " + from + " and " + to;
            }
            // The upright leg at a high step takes a single tick, so only its ends count.
            int samples = (int) Math.ceil(from.groundDistance(to) / 0.3);
            for (int sample = 1; sample <= samples; sample++) {
                var feet = Route.lerp(from, to, (double) sample / samples);
                double halfCrack = FloorSection.CRACK_BLOCKS / 2 / from.groundDistance(to);
                double share = (double) sample / samples;
                if (DoubleStream.of(share, share - halfCrack, share + halfCrack)
                        .mapToObj(near -> Route.lerp(from, to, near))
                        .noneMatch(near ->
                                Levels.isOnSurface(level.triangles(), new Position(near.x(), feet.y(), near.z())))) {
                    return "is off the surface at " + feet + " between " + from + " and " + to;
                } else if (!queries.collision().fits(body.size(), feet)) {
                    return "has no room at " + feet;
                }
            }
        }
        return null;
    }
}
