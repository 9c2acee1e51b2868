package dev.teem.server.tools.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The log in which the server's JVM records each safepoint, a pause of all its Java threads. Every pause of every
 * collector is a safepoint, and the log needs no help from the server, so it works with any jar.
 */
record PauseLog(Path file) {
    private static final Pattern TOTAL_NANOS = Pattern.compile("Total: (\\d+) ns");

    String jvmOption() {
        return "-Xlog:safepoint:file=" + file + ":none:filecount=0";
    }

    /** Returns the length of each pause so far, in order. A length includes the wait for the threads to stop. */
    List<Long> readNanos() throws IOException {
        return TOTAL_NANOS
                .matcher(Files.readString(file, ISO_8859_1))
                .results()
                .map(total -> Long.parseLong(total.group(1)))
                .toList();
    }
}
