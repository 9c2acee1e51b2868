package dev.teem.server.tools.bench;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;

/**
 * The counters, CPU time and memory of the server's process at one moment.
 *
 * @param cpuNanos user plus system time, of all its threads
 * @param residentMiB NaN on systems without /proc
 */
record ProcessSample(Map<ProbeCounter, Long> counters, long cpuNanos, double residentMiB) {
    static ProcessSample parse(String answer, long cpuNanos, double residentMiB) {
        var counters = new EnumMap<ProbeCounter, Long>(ProbeCounter.class);
        for (String pair : answer.split(" ", -1)) {
            String[] parts = pair.split("=", 2);
            counters.put(ProbeCounter.valueOf(parts[0]), Long.parseLong(parts[1]));
        }
        return new ProcessSample(counters, cpuNanos, residentMiB);
    }

    long get(ProbeCounter counter) {
        return requireNonNull(counters.get(counter));
    }
}
