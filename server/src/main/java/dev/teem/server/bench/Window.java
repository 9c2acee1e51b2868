package dev.teem.server.bench;

import dev.teem.content.Plural;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The measured part of a benchmark run: samples of the server from before and after it, and what the clients saw. It
 * computes the figures that all workloads report.
 */
record Window(Reading before, Reading after, Window.Clients clients) {
    private static final double MOST_LATE_SHARE = 0.01;

    /**
     * What the clients saw. {@code scope} is the median number of creatures in the sampled clients' scopes at the end.
     */
    record Clients(int count, long bytes, Reception.Span span, double scope, List<Audit.Finding> findings) {}

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
    }

    double growth(Count count) {
        return (double) (after.get(count) - before.get(count));
    }

    double atEnd(Count count) {
        return (double) after.get(count);
    }

    double seconds() {
        return growth(Count.CLOCK_NANOS) / 1e9;
    }

    double perSecond(Count count) {
        return growth(count) / seconds();
    }

    double cpuMillis() {
        return (after.cpuNanos() - before.cpuNanos()) / 1e6;
    }

    double cpuMillisPerTick() {
        return cpuMillis() / growth(Count.TICKS);
    }

    double tickP50Millis() {
        return atEnd(Count.TICK_P50_NANOS) / 1e6;
    }

    /** Reports the players, the creatures alive and the creatures in scope, each against the workload's target. */
    void reportPopulation(Report report, int players, double creatures, double scope) {
        report.achieved("players", "Players", atEnd(Count.PLAYERS), players);
        report.achieved("creatures", "Creatures alive", atEnd(Count.CREATURES), creatures);
        report.achieved("scope", "Creatures in scope, median", clients.scope(), scope);
    }

    /**
     * Reports the spawn, kill, delivery and release rates, except those that the workload has already reported against
     * a target.
     */
    void reportRates(Report report) {
        report.addIfAbsent("spawnsPerSecond", "Spawns a second", perSecond(Count.SPAWNS));
        report.addIfAbsent("killsPerSecond", "Kills a second", perSecond(Count.KILLS));
        report.addIfAbsent("deliveriesPerSecond", "Deliveries a second", perSecond(Count.DELIVERIES));
        report.addIfAbsent("releasesPerSecond", "Releases a second", perSecond(Count.RELEASES));
    }

    void reportCosts(Report report) {
        double lateShare = growth(Count.LATE_TICKS) / growth(Count.TICKS);
        report.add("seconds", "Measured", seconds(), "s");
        report.add("ticksPerSecond", "Ticks a second", perSecond(Count.TICKS), "");
        report.add("lateTicks", "Late ticks", growth(Count.LATE_TICKS), "");
        report.add("scheduleRestarts", "Schedule restarts", growth(Count.SCHEDULE_RESTARTS), "");
        report.state(
                "holdsTickRate",
                "Holds 20 ticks a second",
                lateShare < MOST_LATE_SHARE && growth(Count.SCHEDULE_RESTARTS) == 0);
        report.add("cpuPerTick", "CPU a tick", cpuMillisPerTick(), "ms");
        report.add("tickMean", "Tick, mean", growth(Count.TICK_NANOS) / growth(Count.TICKS) / 1e6, "ms");
        report.add("p50", "Tick, p50", tickP50Millis(), "ms");
        report.add("p99", "Tick, p99", atEnd(Count.TICK_P99_NANOS) / 1e6, "ms");
        report.add("max", "Tick, max", atEnd(Count.TICK_MAX_NANOS) / 1e6, "ms");
        report.add("rssMiB", "Memory", after.residentMiB(), "MiB");
        if (clients.count() > 0) {
            reportClients(report);
        }
    }

    private void reportClients(Report report) {
        var span = clients.span();
        double clientSeconds = clients.count() * seconds();
        report.add("BperClientS", "Bytes a client a second", clients.bytes() / clientSeconds, "");
        report.add("inputP50", "Input to frame, p50", span.answerNanos().getValueAtPercentile(50) / 1e6, "ms");
        report.add("inputP99", "Input to frame, p99", span.answerNanos().getValueAtPercentile(99) / 1e6, "ms");
        report.achieved("viewsPerSecond", "Views a client a second", span.views() / clientSeconds, Cast.VIEWS_A_SECOND);
        report.add("corrections", "Moves refused", (double) span.corrections(), "");
        var findings = clients.findings();
        int compared = findings.stream().mapToInt(Audit.Finding::compared).sum();
        report.add("clientsChecked", "Clients checked against the server", findings.size(), "");
        report.add("entitiesChecked", "Entities checked", compared, "");
        report.add("mismatches", "Entities that differed", mismatches(), "");
        requireAgreement(report);
    }

    void requireAgreement(Report report) {
        if (mismatches() > 0) {
            report.fail(Plural.count(mismatches(), "entity", "entities")
                    + " differed between the sampled clients and the server");
        }
    }

    private int mismatches() {
        return clients.findings().stream().mapToInt(Audit.Finding::mismatches).sum();
    }
}
