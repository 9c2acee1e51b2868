package dev.teem.server.admin.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

class LogsTest {
    private static final Logger log = LoggerFactory.getLogger(LogsTest.class);
    private static final String HOSTILE = "a\nb\033[2J\u009b\"c" + (char) 0x202e;

    private final ByteArrayOutputStream written = new ByteArrayOutputStream();

    @AfterEach
    void logToStandardErrorAgain() {
        Logs.configure(Logs.Format.TEXT);
    }

    private String logged(Logs.Format format, Runnable logging) {
        Logs.configure(format, new PrintStream(written, false, UTF_8));
        logging.run();
        Logs.flush();
        return written.toString(UTF_8);
    }

    @Test
    void textFromAUserCannotStartALineOrSteerATerminal() {
        assertThat(logged(Logs.Format.TEXT, () -> log.info("met {}", HOSTILE)))
                .matches("\\d{4}-\\S+Z INFO  LogsTest: met .*\n")
                .contains("a\\u000ab\\u001b[2J\\u009b\"c\\u202e");
    }

    @Test
    void aJsonLineGivesBackTheMessageAndTheException() {
        String line = logged(Logs.Format.JSON, () -> log.warn("met {}", HOSTILE, new IOException("no\ndisk")));

        assertThat(line).matches("[ -~]+\n");
        var json = new JsonMapper().readTree(line);
        assertThat(json.get("message").asString()).isEqualTo("met " + HOSTILE);
        assertThat(json.get("level").asString()).isEqualTo("WARN");
        assertThat(json.get("exception").asString()).contains("IOException: no\ndisk", "LogsTest.java");
        assertThat(Instant.parse(json.get("time").asString())).isBeforeOrEqualTo(Instant.now());
    }

    @Test
    void aTokenIsStruckFromMessagesAndExceptions(@TempDir Path data) throws IOException {
        String token = Secrets.findOrCreate(Map.of(), data).sign("ann", Role.ADMIN, Duration.ofHours(1));
        for (var format : Logs.Format.values()) {
            assertThat(logged(format, () -> log.error("got {}!", token, new IOException("bad " + token))))
                    .contains("got [token]!", "bad [token]")
                    .doesNotContain(token.split("\\.", -1));
        }
    }

    @Test
    void aStuckReaderHoldsNobodyUpAndIsToldWhatItMissed() {
        var gate = new Semaphore(0);
        Logs.configure(Logs.Format.TEXT, new PrintStream(written, false, UTF_8) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                gate.acquireUninterruptibly();
                super.write(bytes, offset, length);
            }
        });

        IntStream.range(0, 20_000).forEach(i -> log.info("line {}", i));
        gate.release(Integer.MAX_VALUE);
        Logs.flush();
        log.info("after the flush");

        await().untilAsserted(() -> {
            String all = written.toString(UTF_8);
            long kept = all.lines().filter(line -> line.contains(": line ")).count();
            assertThat(all.lines().filter(line -> !line.contains(": line ")))
                    .anyMatch(line -> line.contains("Dropped " + (20_000 - kept) + " lines"))
                    .anyMatch(line -> line.endsWith("after the flush"));
        });
    }
}
