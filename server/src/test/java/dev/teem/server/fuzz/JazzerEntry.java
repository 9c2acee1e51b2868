package dev.teem.server.fuzz;

import dev.teem.server.admin.Logs;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Jazzer calls, by these names. Its one argument names a {@link Parser}, in whose folder it runs. */
public final class JazzerEntry {
    static final String SEED = "seed-";

    private static Target target;

    private JazzerEntry() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Logs.onlyWarnings();
        target = Parser.valueOf(arguments[0]).target();
        // The agent instruments a class when it is first used, which must count against neither an input's time
        // nor the run's.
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
