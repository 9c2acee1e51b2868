package dev.teem.server.map;

import dev.teem.server.admin.Bearer;
import dev.teem.server.admin.Desk;
import dev.teem.server.admin.Metrics;
import dev.teem.server.admin.Request;
import dev.teem.server.admin.Response;
import dev.teem.server.admin.Route;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Identity;
import dev.teem.server.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * The HTTP routes of the live map, a web page on the admin port. The page's static files are public, since they hold no
 * world data. The other routes require an observer, host or admin token.
 */
public final class MapRoutes {
    private final Desk desk;
    private final Metrics metrics;
    private final IntSupplier wsPort;
    private final boolean tls;

    private MapRoutes(Desk desk, Metrics metrics, IntSupplier wsPort, boolean tls) {
        this.desk = desk;
        this.metrics = metrics;
        this.wsPort = wsPort;
        this.tls = tls;
    }

    /**
     * Returns the map's routes. {@code wsPort} is read only once the world is running, because the admin port opens
     * before the WebSocket port.
     */
    public static List<Route> of(
            Authenticator authenticator, Desk desk, Metrics metrics, IntSupplier wsPort, boolean tls) {
        var map = new MapRoutes(desk, metrics, wsPort, tls);
        var routes = new ArrayList<>(Page.routes(tls));
        routes.add(Route.get("/map/world", Bearer.forWatchers(authenticator, map::world)));
        routes.add(Route.get("/map/overlay", Bearer.forWatchers(authenticator, (asked, who) -> map.overlay(asked))));
        routes.add(Route.get("/map/tile", Bearer.forWatchers(authenticator, (asked, who) -> map.tile(asked))));
        routes.add(Route.get("/map/dossier", Bearer.forWatchers(authenticator, (asked, who) -> map.dossier(asked))));
        routes.add(Route.get("/map/stars", Bearer.forWatchers(authenticator, (asked, who) -> map.stars(asked))));
        routes.add(Route.get("/map/ring", Bearer.forWatchers(authenticator, (asked, who) -> map.ring(asked))));
        return List.copyOf(routes);
    }

    private CompletableFuture<Response> world(Request request, Identity who) {
        return json(request, world -> Overview.of(world, who.role(), wsPort.getAsInt(), tls));
    }

    private CompletableFuture<Response> overlay(Request request) {
        var query = new Query(request);
        var window = query.window();
        long since = query.number("since", 0, Long.MAX_VALUE);
        return json(request, world -> Overlay.of(world, query.space(world), window, since, metrics.tickMillis()));
    }

    private CompletableFuture<Response> tile(Request request) {
        var query = new Query(request);
        var grid = Tile.Grid.of(query);
        return desk.ask(world -> new Tile(
                        grid, world.content(), query.space(world).parts().terrain()))
                .thenApplyAsync(tile -> tile.answer(request.parameter("known")), request.workers());
    }

    private CompletableFuture<Response> dossier(Request request) {
        var query = new Query(request);
        var subject = Dossiers.Subject.of(query);
        return worded(request, world -> new Dossiers(world, query.space(world)).on(subject)::toSheet);
    }

    private CompletableFuture<Response> stars(Request request) {
        var piece = new Query(request).footprint();
        return worded(request, world -> Sky.stars(world, piece));
    }

    private CompletableFuture<Response> ring(Request request) {
        var piece = new Query(request).footprint();
        return worded(request, world -> Sky.ring(world, piece));
    }

    private CompletableFuture<Response> json(Request request, Function<World, Object> question) {
        return desk.ask(question).thenApplyAsync(answer -> Response.json(200, answer), request.workers());
    }

    /**
     * Responds with JSON in two steps: the query runs on the tick thread, and the supplier that it returns runs on a
     * worker thread.
     */
    private CompletableFuture<Response> worded(Request request, Function<World, Supplier<?>> question) {
        return desk.ask(question).thenApplyAsync(answer -> Response.json(200, answer.get()), request.workers());
    }
}
