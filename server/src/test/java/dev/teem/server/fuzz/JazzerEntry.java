package dev.teem.server.fuzz;

import dev.teem.server.admin.logging.Logs;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The entry points that the Jazzer fuzzer finds by name. Its one argument names the {@link FuzzedParser} to fuzz, and it runs
 * in that parser's working folder.
 */
public final class JazzerEntry {
    static final String SEED = "seed-";

    private static FuzzTarget target;

    private JazzerEntry() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Logs.onlyWarnings();
        target = FuzzedParser.valueOf(arguments[0]).target();
        // Runs the seeds first, because Jazzer instruments a class on first use. That time must not count against an
        // input's time limit or the run's.
        try (var seeds = Files.newDirectoryStream(Path.of("corpus"), SEED + "*")) {
            for (Path seed : seeds) {
                target.accepts(Files.readAllBytes(seed));
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.accepts(input);
    }
}
