package dev.teem.server.cli;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The commands that talk to a server hold a bounded amount of what they read. */
class ClientLimitsTest {
    @Test
    void anAnswerOverTheLimitIsRefused() throws IOException {
        var notTeem = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        notTeem.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(new byte[AdminClient.MAX_RESPONSE_BYTES + 1]);
            }
        });
        notTeem.start();
        try {
            CliResult.of("health", "--admin-port", notTeem.getAddress().getPort())
                    .failedWith(1, "limit of 8 MiB");
        } finally {
            notTeem.stop(0);
        }
    }

    @Test
    void aLineOverTheLimitEndsTheConsole() {
        CliResult.withInput("x".repeat(ConsoleCommand.MAX_LINE_CHARS + 1), Map.of(), "console")
                .failedWith(2, "limit of 65536 characters");
    }
}
