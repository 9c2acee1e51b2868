package dev.teem.server.core.navmesh;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.SpawnLocator.Fit;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether a path joins a spawn place to a player. It searches for no path: the navmesh knows which of its
 * resident parts are joined, so most tests compare two {@link ConnectedArea}s. Where that leaves the question open,
 * the test requests the tiles that may settle it, and the spawn is tried again later.
 */
final class SpawnReachability {
    /** How many players, nearest first, one test tries. */
    private static final int MAX_PLAYERS = 16;

    /** Tiles are requested up to this many beyond the rectangle that holds both the place and the player. */
    private static final int DETOUR_TILES = 4;

    /** No tiles are requested for a player who is farther away than this, in blocks. */
    private static final int MAX_BLOCKS = 384;

    /** A player who is not on the navmesh counts as being at its nearest point within these many blocks. */
    private static final int PLAYER_REACH_BLOCKS = 4;

    private static final int PLAYER_RISE_BLOCKS = 3;

    private static final int READS_PER_TILE = 2;

    private record PlayerKey(NavMesh navMesh, Position feet) {}

    /** The players' polygons that have been looked up on {@link #tick}. */
    private final Map<PlayerKey, Optional<NavPolygon>> playerPolygons = new HashMap<>(2);

    private long tick;

    /** Tests a place on a floor for a walker. */
    Fit test(MeshContext context, Body body, Position floor, Supplier<List<Position>> players) {
        if (tick != context.clock.now()) {
            tick = context.clock.now();
            playerPolygons.clear();
        }
        return new Test(context, body, floor).run(players);
    }

    private final class Test implements NavMeshQuery.TileSource {
        private final MeshContext context;
        private final Position floor;
        private final WalkPlanner planner;
        private final NavMesh navMesh;
        private int missingTiles;

        Test(MeshContext context, Body body, Position floor) {
            this.context = context;
            this.floor = floor;
            planner = new WalkPlanner(context, body, Leash.NONE).withTiles(this);
            navMesh = planner.navMesh;
        }

        @Override
        public @Nullable NavTile tile(int tileX, int tileZ) {
            context.work.countReads(READS_PER_TILE);
            var tile = navMesh.requestTile(tileX, tileZ, false);
            missingTiles += tile == null ? 1 : 0;
            return tile;
        }

        Fit run(Supplier<List<Position>> players) {
            var point = planner.access.pointUnder(floor);
            var area = point == null ? null : navMesh.areaOf(point.polygon());
            if (area == null) {
                return missingTiles > 0 ? Fit.LOADING : Fit.NO_GROUND;
            }
            var candidates = players.get();
            var apart = new LinkedHashMap<ConnectedArea, Position>();
            for (var player : candidates.subList(0, Math.min(MAX_PLAYERS, candidates.size()))) {
                var playerArea = polygonOf(player).map(navMesh::areaOf).orElse(null);
                if (playerArea != null && playerArea.isJoinedTo(area)) {
                    return Fit.FITS;
                } else if (playerArea != null) {
                    apart.putIfAbsent(playerArea.root(), player);
                }
            }
            apart.forEach((playerArea, player) -> explore(area, playerArea, player));
            return missingTiles > 0 ? Fit.LOADING : Fit.UNREACHABLE;
        }

        private Optional<NavPolygon> polygonOf(Position player) {
            context.work.countReads(READS_PER_TILE);
            var key = new PlayerKey(navMesh, player);
            var known = playerPolygons.get(key);
            if (known != null) {
                return known;
            }
            int missingBefore = missingTiles;
            var ground = context.collision.fallDestination(BodySize.PLAYER, player);
            var point = planner.access.pointUnder(ground);
            int radius = Position.units(PLAYER_REACH_BLOCKS + navMesh.profile.width());
            var polygon = Optional.ofNullable(point)
                    .or(() -> planner.query.pointsNear(ground, radius, PLAYER_RISE_BLOCKS * Position.BLOCK).stream()
                            .findFirst())
                    .map(NavPoint::polygon);
            if (missingTiles > missingBefore) {
                return Optional.empty();
            }
            playerPolygons.put(key, polygon);
            return polygon;
        }

        /** Requests tiles that may join two areas. It requests none if either area is known to end without doing so. */
        private void explore(ConnectedArea area, ConnectedArea playerArea, Position player) {
            if (missingTiles > 0 || floor.groundDistance(player) > MAX_BLOCKS) {
                return;
            }
            var own = missingTilesOf(area, player);
            var players = own.isEmpty() ? own : missingTilesOf(playerArea, player);
            if (players.isEmpty()) {
                return;
            }
            NavMesh.forEachTileOn(floor, player, this);
            if (missingTiles == 0) {
                // The area that has less left to explore is the likelier to settle the question.
                (own.size() <= players.size() ? own : players)
                        .forEach((long key) -> tile(NavTile.tileXOf(key), NavTile.tileZOf(key)));
            }
        }

        /** Returns the tiles near the place and the player that an area leads into, and that are not resident. */
        private LongList missingTilesOf(ConnectedArea area, Position player) {
            int minX = (Math.min(floor.x(), player.x()) >> NavTile.SHIFT) - DETOUR_TILES;
            int maxX = (Math.max(floor.x(), player.x()) >> NavTile.SHIFT) + DETOUR_TILES;
            int minZ = (Math.min(floor.z(), player.z()) >> NavTile.SHIFT) - DETOUR_TILES;
            int maxZ = (Math.max(floor.z(), player.z()) >> NavTile.SHIFT) + DETOUR_TILES;
            var missing = new LongArrayList();
            var tiles = area.tiles();
            for (int x = minX; x <= maxX; x++) {
                for (int z = minZ; z <= maxZ; z++) {
                    context.work.countReads(1);
                    boolean leadsThere = tiles.contains(NavTile.key(x, z));
                    if (leadsThere && navMesh.residentTile(x, z) == null) {
                        missing.add(NavTile.key(x, z));
                    } else if (leadsThere) {
                        // The answer rests on this tile, so it must not be evicted.
                        tile(x, z);
                    }
                }
            }
            return missing;
        }
    }
}
