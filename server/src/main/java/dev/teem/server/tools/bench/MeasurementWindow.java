package dev.teem.server.tools.bench;

import dev.teem.content.Plural;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The measured part of a benchmark run: samples of the server from before and after it, and what the clients saw. It
 * computes the figures that all workloads report.
 */
record MeasurementWindow(ProcessSample before, ProcessSample after, MeasurementWindow.Clients clients) {
    private static final double MAX_LATE_SHARE = 0.01;

    /**
     * What the benchmark's clients saw.
     *
     * @param count how many clients there were
     * @param bytes the traffic to all of them together
     * @param scope the median number of creatures that a sampled client had in its copy of the world at the end
     * @param comparisons the checks of sampled clients' copies against the server
     */
    record Clients(
            int count,
            long bytes,
            ClientSideStats.Interval interval,
            double scope,
            List<ReplicaChecker.Comparison> comparisons) {}

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
    }

    double delta(ProbeCounter counter) {
        return (double) (after.get(counter) - before.get(counter));
    }

    double atEnd(ProbeCounter counter) {
        return (double) after.get(counter);
    }

    double seconds() {
        return delta(ProbeCounter.CLOCK_NANOS) / 1e9;
    }

    double perSecond(ProbeCounter counter) {
        return delta(counter) / seconds();
    }

    double cpuMillis() {
        return (after.cpuNanos() - before.cpuNanos()) / 1e6;
    }

    double cpuMillisPerTick() {
        return cpuMillis() / delta(ProbeCounter.TICKS);
    }

    private List<Long> pauseNanos() {
        return after.pauseNanos()
                .subList(before.pauseNanos().size(), after.pauseNanos().size());
    }

    double longestPauseMillis() {
        return pauseNanos().stream().mapToLong(Long::longValue).max().orElse(0) / 1e6;
    }

    double tickP50Millis() {
        return atEnd(ProbeCounter.TICK_P50_NANOS) / 1e6;
    }

    /** Reports the players, the creatures alive and the creatures in scope, each against the workload's target. */
    void reportPopulation(BenchReport report, int players, double creatures, double scope) {
        report.addWithTarget("players", "Players", atEnd(ProbeCounter.PLAYERS), players);
        report.addWithTarget("creatures", "Creatures alive", atEnd(ProbeCounter.CREATURES), creatures);
        report.addWithTarget("scope", "Creatures in scope, median", clients.scope(), scope);
    }

    /**
     * Reports the spawn, kill, delivery and release rates, except those that the workload has already reported against
     * a target.
     */
    void reportRates(BenchReport report) {
        report.addIfAbsent("spawnsPerSecond", "Spawns a second", perSecond(ProbeCounter.SPAWNS));
        report.addIfAbsent("killsPerSecond", "Kills a second", perSecond(ProbeCounter.KILLS));
        report.addIfAbsent("deliveriesPerSecond", "Deliveries a second", perSecond(ProbeCounter.DELIVERIES));
        report.addIfAbsent("releasesPerSecond", "Releases a second", perSecond(ProbeCounter.RELEASES));
    }

    void reportCosts(BenchReport report) {
        double lateShare = delta(ProbeCounter.LATE_TICKS) / delta(ProbeCounter.TICKS);
        report.add("seconds", "Measured", seconds(), "s");
        report.add("ticksPerSecond", "Ticks a second", perSecond(ProbeCounter.TICKS), "");
        report.add("lateTicks", "Late ticks", delta(ProbeCounter.LATE_TICKS), "");
        report.add("scheduleRestarts", "Schedule restarts", delta(ProbeCounter.SCHEDULE_RESTARTS), "");
        report.add(
                "restartsSinceStart", "Schedule restarts since the start", atEnd(ProbeCounter.SCHEDULE_RESTARTS), "");
        report.addFlag(
                "holdsTickRate",
                "Holds 20 ticks a second",
                lateShare < MAX_LATE_SHARE && delta(ProbeCounter.SCHEDULE_RESTARTS) == 0);
        report.add("cpuPerTick", "CPU a tick", cpuMillisPerTick(), "ms");
        reportThreads(report);
        report.add("tickMean", "Tick, mean", delta(ProbeCounter.TICK_NANOS) / delta(ProbeCounter.TICKS) / 1e6, "ms");
        report.add("p50", "Tick, p50", tickP50Millis(), "ms");
        report.add("p99", "Tick, p99", atEnd(ProbeCounter.TICK_P99_NANOS) / 1e6, "ms");
        report.add("max", "Tick, max", atEnd(ProbeCounter.TICK_MAX_NANOS) / 1e6, "ms");
        report.add("pauses", "Pauses of the JVM", pauseNanos().size(), "");
        report.add("pauseMax", "Longest pause", longestPauseMillis(), "ms");
        report.add("rssMiB", "Memory", after.residentMiB(), "MiB");
        if (clients.count() > 0) {
            reportClients(report);
        }
    }

    private void reportThreads(BenchReport report) {
        double rest = cpuMillisPerTick();
        for (ThreadTimes.Group group : ThreadTimes.Group.values()) {
            double millis = after.threads().millisSince(before.threads(), group) / delta(ProbeCounter.TICKS);
            report.add(group.key, "CPU a tick, " + group.label, millis, "ms");
            rest -= millis;
        }
        // The process's total is counted in coarser steps than its threads' times, so the rest can be below zero.
        report.add("cpuOther", "CPU a tick, other threads", Math.max(0, rest), "ms");
    }

    void reportClients(BenchReport report) {
        var interval = clients.interval();
        double clientSeconds = clients.count() * seconds();
        report.add("BperClientS", "Bytes a client a second", clients.bytes() / clientSeconds, "");
        report.add("inputP50", "Input to frame, p50", interval.answerNanos().getValueAtPercentile(50) / 1e6, "ms");
        report.add("inputP99", "Input to frame, p99", interval.answerNanos().getValueAtPercentile(99) / 1e6, "ms");
        report.addWithTarget(
                "viewsPerSecond",
                "Views a client a second",
                interval.views() / clientSeconds,
                BenchClientPool.VIEWS_PER_SECOND);
        report.add("corrections", "Moves refused", (double) interval.corrections(), "");
        var results = clients.comparisons();
        int compared =
                results.stream().mapToInt(ReplicaChecker.Comparison::compared).sum();
        report.add("clientsChecked", "Clients checked against the server", results.size(), "");
        report.add("entitiesChecked", "Entities checked", compared, "");
        report.add("mismatches", "Entities that differed", mismatches(), "");
        failOnMismatch(report);
    }

    void failOnMismatch(BenchReport report) {
        if (mismatches() > 0) {
            report.fail(Plural.count(mismatches(), "entity", "entities")
                    + " differed between the sampled clients and the server");
        }
    }

    private int mismatches() {
        return clients.comparisons().stream()
                .mapToInt(ReplicaChecker.Comparison::mismatches)
                .sum();
    }
}
