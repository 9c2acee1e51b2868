package dev.teem.server.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.Verdict;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Puts a route behind a token. */
public final class Bearer {
    private static final String SCHEME = "Bearer ";

    private Bearer() {}

    /** Lets observers, hosts and admins through; answers 401 without a good token, and 403 to a player. */
    public static Route.Handler forWatchers(
            Authenticator authenticator, BiFunction<Request, Identity, CompletableFuture<Response>> handler) {
        return request -> authenticator.verify(tokenOf(request)).thenCompose(verdict -> {
            if (verdict instanceof Verdict.Refused refused) {
                if (refused.cause() == Verdict.Cause.UNAVAILABLE) {
                    return completedFuture(request.failure(503, "Not signed in: " + refused.reason() + "."));
                }
                return completedFuture(request.failure(401, "Not signed in: " + refused.reason() + ".")
                        .with("WWW-Authenticate", "Bearer realm=\"teem\""));
            }
            var identity = ((Verdict.Admitted) verdict).identity();
            return identity.role().mayWatch()
                    ? handler.apply(request, identity)
                    : completedFuture(request.failure(403, "This needs the role observer, host or admin."));
        });
    }

    private static String tokenOf(Request request) {
        String header = request.header("Authorization");
        return header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())
                ? header.substring(SCHEME.length()).strip()
                : "";
    }
}
