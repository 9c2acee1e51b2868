package peer;

import java.util.function.Supplier;

/** Talks to {@code run.js}, which starts this process and collects its measurements over standard input and output. */
final class Runner {
    private Runner() {}

    /** Ends the process at once, because the measurements of a run with an error in it are not valid. */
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
