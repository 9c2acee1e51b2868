package dev.teem.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.LogCapture;
import dev.teem.server.admin.http.AdminConnectionLimiter;
import dev.teem.server.admin.http.AdminRequest;
import dev.teem.server.admin.http.AdminResponse;
import dev.teem.server.admin.http.HttpConnectionHandler;
import dev.teem.server.admin.http.HttpRoute;
import dev.teem.server.admin.http.Router;
import dev.teem.server.net.transport.EventLoops;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The port itself, over real sockets, with routes of the test's own. */
class HttpTest {
    private static EventLoops loops;
    private static AdminServer server;
    private static AdminHttpClient caller;

    @BeforeAll
    static void open() throws IOException {
        loops = new EventLoops();
        server = open(Duration.ofSeconds(30));
        caller = new AdminHttpClient(server.port(), "");
    }

    private static AdminServer open(Duration patience) throws IOException {
        var later = CompletableFuture.delayedExecutor(600, TimeUnit.MILLISECONDS);
        var routes = List.of(
                HttpRoute.get(
                        "/thread",
                        request -> completedFuture(
                                AdminResponse.text(200, Thread.currentThread().getName()))),
                HttpRoute.get(
                        "/slow",
                        request -> CompletableFuture.supplyAsync(() -> AdminResponse.text(200, "tortoise"), later)),
                HttpRoute.get(
                        "/files/x",
                        request -> completedFuture(AdminResponse.text(200, request.path() + request.parameter("v")))),
                HttpRoute.get(
                        "/huge",
                        request -> completedFuture(AdminResponse.of(
                                200, "text/plain", new byte[AdminConnectionLimiter.MAX_UNREAD_BYTES]))),
                HttpRoute.get(
                        "/bad-header",
                        request -> completedFuture(AdminResponse.text(200, "").withHeader("no name", ""))),
                HttpRoute.post("/echo", request -> completedFuture(AdminResponse.text(200, request.body()))),
                HttpRoute.get("/broken", request -> {
                    throw new IllegalStateException("an inner detail");
                }));
        return new AdminServer(loops, null, routes, "127.0.0.1", 0, patience);
    }

    @AfterAll
    static void close() {
        server.close();
        loops.close();
    }

    @Test
    void routesRunOffTheEventLoops() {
        assertThat(caller.get("/thread").body()).startsWith("teem-admin");
    }

    @Test
    void aRouteGetsTheDecodedPathAndQuery() {
        assertThat(caller.get("/files/%78?v=%C3%A9").body()).isEqualTo("/files/xé");
    }

    @Test
    void anUnknownAddressIs404AndAWrongMethod405() {
        assertThat(caller.get("/threads").statusCode()).isEqualTo(404);
        var wrong = caller.send("DELETE", "/thread", "");
        assertThat(wrong.statusCode()).isEqualTo(405);
        assertThat(wrong.headers().allValues("Allow")).containsExactly("GET, HEAD");
        assertThat(caller.get("/echo").headers().allValues("Allow")).containsExactly("POST");
    }

    @Test
    void headGivesTheLengthWithoutTheBody() throws IOException {
        assertThat(exchange(server, "HEAD /files/x HTTP/1.1\r\nConnection: close\r\n\r\n"))
                .startsWith("HTTP/1.1 200")
                .contains("Content-Length: 8\r\n")
                .endsWith("\r\n\r\n");
    }

    @Test
    void aBrowserMayNotSniffCacheOrRunAnAnswer() {
        var headers = caller.get("/files/x?v=%3Cscript%3E").headers();
        assertThat(headers.allValues("Content-Type")).containsExactly("text/plain; charset=utf-8");
        assertThat(headers.allValues("X-Content-Type-Options")).containsExactly("nosniff");
        assertThat(headers.allValues("Cache-Control")).containsExactly("no-store");
        assertThat(headers.firstValue("Content-Security-Policy").orElseThrow()).contains("default-src 'none'");
    }

    @Test
    void aFaultInARouteIs500AndKeepsItsDetailsForTheLog() {
        var response = caller.get("/broken");
        assertThat(response.statusCode()).isEqualTo(500);
        assertThat(response.body()).doesNotContain("inner detail");
    }

    @Test
    void aFailureIsJsonOnlyWhereThatIsAccepted() {
        assertThat(caller.send("GET", "/no", "", "Accept", "text/html, Application/JSON;q=0.5")
                        .body())
                .startsWith("{\"error\":");
        assertThat(caller.send("GET", "/no", "", "Accept", "application/json;q=0")
                        .body())
                .startsWith("There is nothing");
    }

    @Test
    void aBodyMayHave8KiBAndNoMore() {
        assertThat(caller.send("POST", "/echo", "x".repeat(8192)).body()).hasSize(8192);
        assertThat(caller.send("POST", "/echo", "x".repeat(8193)).statusCode()).isEqualTo(413);
    }

    @Test
    void whatCannotBeReadIsToldWhyAndClosed() throws IOException {
        assertThat(exchange(server, "hello there\r\n\r\n")).startsWith("HTTP/1.1 400");
        assertThat(exchange(server, "GET /%zz HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 400")
                .contains("escape");
        assertThat(exchange(server, "GET /" + "x".repeat(4200) + " HTTP/1.1\r\n\r\n"))
                .startsWith("HTTP/1.1 414");
        assertThat(exchange(server, "GET / HTTP/1.1\r\nCookie: " + "x".repeat(33_000) + "\r\n\r\n"))
                .startsWith("HTTP/1.1 431");
        assertThat(exchange(server, "POST /echo HTTP/1.1\r\nContent-Length: 1\r\n\r\né"))
                .contains("not UTF-8");
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        assertThat(exchange(server, "GET /slow HTTP/1.1\r\n\r\nGET /files/x?v=hare HTTP/1.0\r\n\r\n"))
                .containsSubsequence("tortoise", "hare");
    }

    @Test
    void aClientThatDawdlesIsClosedButOneThatWaitsForItsAnswerIsNot() throws IOException {
        try (var impatient = open(Duration.ofMillis(400))) {
            assertThat(exchange(impatient, "")).isEmpty();
            assertThat(exchange(impatient, "POST /echo HTTP/1.1\r\nContent-Length: 5\r\n\r\nab"))
                    .isEmpty();
            assertThat(exchange(impatient, "GET /slow HTTP/1.1\r\n\r\n")).endsWith("tortoise");
        }
    }

    @Test
    void aPortInUseIsOneLine() {
        assertThatThrownBy(() ->
                        new AdminServer(loops, null, List.of(), "127.0.0.1", server.port(), Duration.ofSeconds(1)))
                .hasMessageContainingAll("admin port", "already in use");
    }

    /** All that the server says until it closes the connection. */
    private static String exchange(AdminServer with, String sent) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), with.port())) {
            socket.setSoTimeout(20_000);
            socket.getOutputStream().write(sent.getBytes(StandardCharsets.ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @Test
    void theOldestSilentSocketMakesWayForARequest() throws IOException {
        var silent = new ArrayList<Socket>();
        try (var full = open(Duration.ofMinutes(5))) {
            for (int i = 0; i < AdminServer.MAX_CONNECTIONS; i++) {
                silent.add(new Socket(InetAddress.getLoopbackAddress(), full.port()));
            }

            assertThat(exchange(full, "GET /files/x HTTP/1.0\r\n\r\n")).contains("200 OK");

            silent.get(0).setSoTimeout(20_000);
            assertThat(silent.get(0).getInputStream().read()).isEqualTo(-1);
        } finally {
            for (Socket socket : silent) {
                socket.close();
            }
        }
    }

    @Test
    void largeAnswersAreRefusedWhileTooMuchIsUnread() throws IOException {
        try (var port = open(Duration.ofMinutes(5));
                var deaf = new Socket(InetAddress.getLoopbackAddress(), port.port())) {
            deaf.getOutputStream().write("GET /huge HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThat(deaf.getInputStream().read()).isEqualTo('H');

            assertThat(exchange(port, "GET /huge HTTP/1.0\r\n\r\n")).contains("503", "16 MiB");
            assertThat(exchange(port, "GET /files/x HTTP/1.0\r\n\r\n")).contains("200 OK");
        }
    }

    @Test
    void aFaultOutsideARouteIsLogged() throws IOException {
        try (var logged = new LogCapture(HttpConnectionHandler.class)) {
            assertThat(exchange(server, "GET /bad-header HTTP/1.1\r\n\r\n")).isEmpty();

            assertThat(logged.has("after a fault of the server's")).isTrue();
        }
    }

    @Test
    void requestsThatNobodyWaitsForDoNotPileUp() throws IOException {
        var later = new CompletableFuture<AdminResponse>();
        var router = new Router(List.of(HttpRoute.get("/", asked -> later)));
        var request =
                new AdminRequest(new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"), Runnable::run);
        var open = Stream.generate(() -> router.dispatch(request))
                .limit(Router.MAX_OPEN_REQUESTS)
                .toList();

        assertThat(router.dispatch(request).getNow(null).toHttp().status().code())
                .isEqualTo(503);

        later.complete(AdminResponse.text(200, "done"));
        assertThat(open).allMatch(CompletableFuture::isDone);
        assertThat(router.dispatch(request).join().toHttp().status().code()).isEqualTo(200);
    }
}
