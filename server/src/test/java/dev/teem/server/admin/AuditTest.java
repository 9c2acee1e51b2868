package dev.teem.server.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.LogCapture;
import dev.teem.server.admin.console.Console;
import dev.teem.server.admin.http.AdminRequest;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.TestServer;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The console, while the tick is stuck. */
class AuditTest {
    @TempDir
    Path folder;

    /** Holds the tick thread until the returned future is completed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static CompletableFuture<Boolean> holdTick(TestServer server) {
        var held = new CompletableFuture<Boolean>();
        var release = new CompletableFuture<Boolean>();
        server.server().worldHandle().query(world -> held.complete(true) && TestServer.done(release));
        TestServer.done(held);
        return release;
    }

    @Test
    void aCommandThatAppliesAfterItsCallerWasTurnedAwayIsLogged() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW);
                var logged = new LogCapture(Console.class)) {
            var console =
                    new Console(server.server().worldHandle(), server.server().metrics(), Duration.ofMillis(1));
            var body = Unpooled.copiedBuffer("switch ambient_spawning off", StandardCharsets.UTF_8);
            var request = new AdminRequest(
                    new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/console", body), Runnable::run);
            var release = holdTick(server);

            var answer = console.handle(request, new Identity("ops", Role.ADMIN, false));
            assertThatThrownBy(answer::join).hasMessageContaining("A change may yet be made");
            release.complete(true);

            TestServer.until(
                    "the audit line",
                    () -> logged.has("admin \"ops\" gave the command \"switch ambient_spawning off\""));
        }
    }

    @Test
    void questionsDoNotPileUpWithoutEnd() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW)) {
            var release = holdTick(server);

            var answers = Stream.generate(() -> server.server().worldHandle().query(world -> true))
                    .limit(1025)
                    .toList();
            release.complete(true);

            assertThatThrownBy(answers.get(1024)::join).hasMessageContaining("1024");
            assertThat(TestServer.done(answers.get(1023))).isTrue();
        }
    }
}
