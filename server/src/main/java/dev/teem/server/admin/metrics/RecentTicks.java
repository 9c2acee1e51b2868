package dev.teem.server.admin.metrics;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** How long the last hundred ticks took. For the tick thread only. */
final class RecentTicks {
    private final long[] nanos = new long[100];
    private long count;

    void add(long tickNanos) {
        nanos[(int) (count++ % nanos.length)] = tickNanos;
    }

    /** Returns the mean, median, 99th percentile and maximum of the durations. */
    Map<String, Double> inMillis() {
        long[] sorted = Arrays.copyOf(nanos, (int) Math.max(1, Math.min(count, nanos.length)));
        Arrays.sort(sorted);
        int last = sorted.length - 1;
        var millis = new LinkedHashMap<String, Double>();
        millis.put("mean", toMillis(Arrays.stream(sorted).sum() / sorted.length));
        millis.put("p50", toMillis(sorted[last / 2]));
        millis.put("p99", toMillis(sorted[last * 99 / 100]));
        millis.put("max", toMillis(sorted[last]));
        return millis;
    }

    private static double toMillis(long nanos) {
        return Math.round(nanos / 1e3) / 1e3;
    }
}
