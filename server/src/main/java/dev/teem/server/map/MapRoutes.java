package dev.teem.server.map;

import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.server.admin.http.AdminRequest;
import dev.teem.server.admin.http.AdminResponse;
import dev.teem.server.admin.http.BearerAuthFilter;
import dev.teem.server.admin.http.HttpRoute;
import dev.teem.server.admin.http.RequestForwarder;
import dev.teem.server.admin.metrics.Metrics;
import dev.teem.server.admin.world.Cluster;
import dev.teem.server.admin.world.NodeService;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.admin.world.RequestTargetLocator;
import dev.teem.server.admin.world.WorldHandle;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Identity;
import dev.teem.server.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * The HTTP routes of the live map, a web page on the admin port. The page's static files are public, since they hold no
 * world data. The other routes require an observer, host or admin token. In a cluster, a request about a space or the
 * universe is answered by the node that has it.
 */
public final class MapRoutes {
    /** Answers the request of a caller who is signed in. */
    private interface Handler extends BiFunction<AdminRequest, Identity, CompletableFuture<AdminResponse>> {}

    private final WorldHandle worldHandle;
    private final Metrics metrics;
    private final IntSupplier wsPort;
    private final boolean tls;
    private final Cluster cluster;
    private final RequestTargetLocator locator;
    private final NodeService<String, MapBootstrap.NodeSpaces> loadedSpaces;
    private final NodeService<Footprint, UniverseView.NodeHomes> homes;

    private MapRoutes(WorldHandle worldHandle, Metrics metrics, IntSupplier wsPort, boolean tls) {
        this.worldHandle = worldHandle;
        this.metrics = metrics;
        this.wsPort = wsPort;
        this.tls = tls;
        cluster = worldHandle.cluster();
        locator = new RequestTargetLocator(worldHandle);
        loadedSpaces = cluster.register(
                "map spaces",
                String.class,
                MapBootstrap.NodeSpaces.class,
                unused -> worldHandle.query(world -> MapBootstrap.NodeSpaces.of(world, nodeAddress())));
        homes = cluster.register(
                "map homes",
                Footprint.class,
                UniverseView.NodeHomes.class,
                area -> worldHandle.query(world -> UniverseView.homesIn(world, area)));
    }

    /**
     * Returns the map's routes. {@code wsPort} is read only once the world is running, because the admin port opens
     * before the WebSocket port.
     */
    public static List<HttpRoute> of(
            Authenticator authenticator, WorldHandle worldHandle, Metrics metrics, IntSupplier wsPort, boolean tls) {
        var map = new MapRoutes(worldHandle, metrics, wsPort, tls);
        var routes = new ArrayList<>(StaticAssets.routes(tls));
        Map<String, Handler> handlers = Map.ofEntries(
                Map.entry("world", map::world),
                Map.entry("status", (request, caller) -> map.status(request)),
                Map.entry("overlay", map.ofSpace(map::overlay)),
                Map.entry("tile", map.ofSpace(map::tile)),
                Map.entry("level", map.ofSpace(map::level)),
                Map.entry("level-tile", map.ofSpace(map::levelTile)),
                Map.entry("triangles", map.ofSpace(map::triangles)),
                Map.entry("navmesh", map.ofSpace(map::navMesh)),
                Map.entry("dossier", map.ofSpace(map::inspect)),
                Map.entry("stars", (request, caller) -> map.stars(request)),
                Map.entry("ring", (request, caller) -> map.ring(request)));
        handlers.forEach((name, handler) -> {
            String path = "/map/" + name;
            var forwarder = new RequestForwarder(map.cluster, path, handler);
            routes.add(HttpRoute.get(path, BearerAuthFilter.requireObserver(authenticator, forwarder::handle)));
        });
        return List.copyOf(routes);
    }

    /** Returns a handler that runs on the node which has the request's space. */
    private Handler ofSpace(Function<AdminRequest, CompletableFuture<AdminResponse>> handler) {
        return (request, caller) ->
                locator.whereItIs(RequestTarget.space(request.parameter("space")), () -> handler.apply(request));
    }

    private String nodeAddress() {
        return cluster.isShared() ? cluster.self().address() : "";
    }

    private CompletableFuture<AdminResponse> world(AdminRequest request, Identity caller) {
        return loadedSpaces
                .callAll("", NodeService.QUERY_TIMEOUT)
                .thenCompose(loaded -> json(
                        request,
                        world -> MapBootstrap.of(world.content(), loaded, caller.role(), wsPort.getAsInt(), tls)));
    }

    private CompletableFuture<AdminResponse> status(AdminRequest request) {
        return json(request, world -> MapStatus.of(world.content(), worldHandle.reloadStatus()));
    }

    private CompletableFuture<AdminResponse> overlay(AdminRequest request) {
        var query = new Query(request);
        var window = query.window();
        long since = query.number("since", 0, Long.MAX_VALUE);
        return json(
                request,
                world -> Overlay.of(world, query.space(world), window, since, nodeAddress(), metrics.tickMillis()));
    }

    private CompletableFuture<AdminResponse> tile(AdminRequest request) {
        var query = new Query(request);
        var grid = Tile.Grid.of(query);
        return worldHandle
                .query(world -> new Tile(grid, world.content(), query.voxels(world)))
                .thenApplyAsync(tile -> tile.toResponse(request.parameter("known")), request.workers());
    }

    private CompletableFuture<AdminResponse> level(AdminRequest request) {
        return fromLevel(request, level -> AdminResponse.json(200, LevelSummary.of(level)));
    }

    private CompletableFuture<AdminResponse> levelTile(AdminRequest request) {
        return fromLevel(request, LevelTile.of(new Query(request))::toResponse);
    }

    private CompletableFuture<AdminResponse> triangles(AdminRequest request) {
        return fromLevel(request, NearbyTriangles.of(new Query(request))::toResponse);
    }

    private CompletableFuture<AdminResponse> navMesh(AdminRequest request) {
        var query = new Query(request);
        var window = query.window();
        return deferredJson(request, world -> {
            var tiles = world.services().navMeshes().residentTiles(query.level(world));
            return () -> NavMeshView.of(tiles, request.parameter("profile"), window);
        });
    }

    /** Looks up a space's level on the tick thread. The level is immutable, so a worker thread makes the response. */
    private CompletableFuture<AdminResponse> fromLevel(AdminRequest request, Function<Mesh, AdminResponse> respond) {
        return worldHandle.query(new Query(request)::level).thenApplyAsync(respond, request.workers());
    }

    private CompletableFuture<AdminResponse> inspect(AdminRequest request) {
        var query = new Query(request);
        var subject = InspectorViewBuilder.Subject.of(query);
        return deferredJson(
                request, world -> new InspectorViewBuilder(world, query.space(world)).build(subject)::toPayload);
    }

    private CompletableFuture<AdminResponse> stars(AdminRequest request) {
        var area = new Query(request).footprint();
        return deferredJson(request, world -> UniverseView.stars(world, area));
    }

    private CompletableFuture<AdminResponse> ring(AdminRequest request) {
        var area = new Query(request).footprint();
        return locator.whereItIs(
                RequestTarget.UNIVERSE,
                () -> homes.callAll(area, NodeService.QUERY_TIMEOUT)
                        .thenCompose(online -> deferredJson(request, world -> UniverseView.ring(world, area, online))));
    }

    private CompletableFuture<AdminResponse> json(AdminRequest request, Function<World, Object> query) {
        return worldHandle.query(query).thenApplyAsync(answer -> AdminResponse.json(200, answer), request.workers());
    }

    /**
     * Responds with JSON in two steps: the query runs on the tick thread, and the supplier that it returns runs on a
     * worker thread.
     */
    private CompletableFuture<AdminResponse> deferredJson(AdminRequest request, Function<World, Supplier<?>> query) {
        return worldHandle
                .query(query)
                .thenApplyAsync(answer -> AdminResponse.json(200, answer.get()), request.workers());
    }
}
