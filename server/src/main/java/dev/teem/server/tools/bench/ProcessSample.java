package dev.teem.server.tools.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The counters, CPU time and memory of the server's process at one moment.
 *
 * @param counters by the names of {@link ProbeCounter}. The jar of another release may have fewer or more.
 * @param cpuNanos user plus system time, of all its threads
 * @param residentMiB NaN on systems without /proc
 * @param pauseNanos the length of each pause of the JVM since its start
 */
record ProcessSample(
        Map<String, Long> counters, long cpuNanos, double residentMiB, ThreadTimes threads, List<Long> pauseNanos) {
    static Map<String, Long> parseCounters(String answer) {
        var counters = new HashMap<String, Long>();
        for (String pair : answer.split(" ", -1)) {
            String[] parts = pair.split("=", 2);
            counters.put(parts[0], Long.parseLong(parts[1]));
        }
        return counters;
    }

    long get(ProbeCounter counter) {
        Long value = counters.get(counter.name());
        if (value == null) {
            throw new BenchException("the server's jar cannot run this workload: it does not count " + counter);
        }
        return value;
    }
}
