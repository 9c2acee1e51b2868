package dev.teem.server.tools.bench;

import dev.teem.client.TeemClient;
import dev.teem.server.auth.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;

/**
 * Joins new players during a benchmark, and times each from the start of its connection to its {@code Welcome}. The
 * players then subscribe and stay online.
 */
final class JoinLatencyProbe {
    private final BenchClientPool clientPool;
    private final Histogram joinNanos = new SynchronizedHistogram(3);
    private int joinsStarted;
    private long busyNanos;

    JoinLatencyProbe(BenchClientPool clientPool) {
        this.clientPool = clientPool;
    }

    /** Joins {@code count} new players at the same time, and waits for all of them. */
    void joinAtOnce(int count) {
        List<TeemClient> clients = new ArrayList<>();
        while (clients.size() < count) {
            clients.add(clientPool
                    .clientBuilder("newcomer-" + joinsStarted++, Role.PLAYER)
                    .build());
        }
        long start = System.nanoTime();
        Waits.awaitAll("a first join", clients, this::join);
        busyNanos += System.nanoTime() - start;
    }

    private CompletableFuture<?> join(TeemClient client) {
        long start = System.nanoTime();
        return client.connect().thenCompose(welcome -> {
            joinNanos.recordValue(System.nanoTime() - start);
            return client.subscribe(1, 0);
        });
    }

    void report(BenchReport report, int wanted) {
        report.addWithTarget("joins", "First joins", (double) joinNanos.getTotalCount(), wanted);
        report.add("joinP50", "Join, p50", joinNanos.getValueAtPercentile(50) / 1e6, "ms");
        report.add("joinP99", "Join, p99", joinNanos.getValueAtPercentile(99) / 1e6, "ms");
        report.add("joinSeconds", "Until all were in", busyNanos / 1e9, "s");
    }
}
