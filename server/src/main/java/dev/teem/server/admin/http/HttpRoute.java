package dev.teem.server.admin.http;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Binds an HTTP method and path on the admin port to a handler. A {@code GET} route also serves {@code HEAD}. */
public record HttpRoute(String method, String path, Handler handler) {
    /**
     * Handles a request. It is called on one of the admin port's few worker threads, never on an event loop. It may
     * compute, but must not block.
     */
    public interface Handler {
        CompletableFuture<AdminResponse> handle(AdminRequest request);
    }

    public static HttpRoute get(String path, Handler handler) {
        return new HttpRoute("GET", path, handler);
    }

    public static HttpRoute post(String path, Handler handler) {
        return new HttpRoute("POST", path, handler);
    }

    List<String> methods() {
        return method.equals("GET") ? List.of("GET", "HEAD") : List.of(method);
    }
}
