package dev.teem.server.fuzz;

import dev.teem.server.admin.Logs;

/** What Jazzer calls, by these names. Its one argument names a {@link Parser}. */
public final class JazzerEntry {
    private static Target target;

    private JazzerEntry() {}

    public static void fuzzerInitialize(String[] arguments) throws Exception {
        Logs.onlyWarnings();
        target = Parser.valueOf(arguments[0]).target();
        // The agent instruments a class when it is first used, which must not count against an input's time.
        target.accepts(target.seeds().get(0));
    }

    public static void fuzzerTestOneInput(byte[] input) throws Exception {
        target.accepts(input);
    }
}
