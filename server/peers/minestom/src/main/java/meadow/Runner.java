package meadow;

import java.util.function.Supplier;

/** The conversation with {@code run.js}. */
final class Runner {
    private Runner() {}

    /** Ends the process at once: figures from a run with a fault in it are worth nothing. */
    static void abort(Throwable fault) {
        fault.printStackTrace();
        Runtime.getRuntime().halt(1);
    }

    /** Says that this process is ready, then answers each line with a report. */
    static void answer(String ready, Supplier<String> report) {
        IO.println(ready);
        while (IO.readln() != null) {
            IO.println(report.get());
        }
        Runtime.getRuntime().halt(0);
    }
}
