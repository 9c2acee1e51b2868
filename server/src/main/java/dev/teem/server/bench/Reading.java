package dev.teem.server.bench;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;

/**
 * The counters, CPU time and memory of the server's process at one moment.
 *
 * @param cpuNanos user plus system time, of all its threads
 * @param residentMiB NaN on systems without /proc
 */
record Reading(Map<Count, Long> counts, long cpuNanos, double residentMiB) {
    static Reading parse(String answer, long cpuNanos, double residentMiB) {
        var counts = new EnumMap<Count, Long>(Count.class);
        for (String pair : answer.split(" ", -1)) {
            String[] parts = pair.split("=", 2);
            counts.put(Count.valueOf(parts[0]), Long.parseLong(parts[1]));
        }
        return new Reading(counts, cpuNanos, residentMiB);
    }

    long get(Count count) {
        return requireNonNull(counts.get(count));
    }
}
