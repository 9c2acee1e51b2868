package dev.teem.server.admin;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One method and path of the admin port. A {@code GET} route also answers {@code HEAD}. */
public record Route(String method, String path, Handler handler) {
    /** Is called on one of the port's few workers, never on an event loop. It may compute, and must not wait. */
    public interface Handler {
        CompletableFuture<Response> answer(Request request);
    }

    public static Route get(String path, Handler handler) {
        return new Route("GET", path, handler);
    }

    public static Route post(String path, Handler handler) {
        return new Route("POST", path, handler);
    }

    List<String> methods() {
        return method.equals("GET") ? List.of("GET", "HEAD") : List.of(method);
    }
}
