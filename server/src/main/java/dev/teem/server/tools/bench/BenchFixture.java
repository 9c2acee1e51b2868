package dev.teem.server.tools.bench;

import dev.teem.content.Plural;
import dev.teem.protocol.v1.Appear;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * A running server, or the nodes of a cluster, and their benchmark clients. It has the steps that workloads share:
 * joining players, waiting for the world to fill, warming up and measuring.
 */
final class BenchFixture implements AutoCloseable {
    private static final int POLL_MILLIS = 250;
    private static final int PROGRESS_INTERVAL_SECONDS = 5;
    /** If a count has not grown for this long, the run is measured anyway, and the report shows the shortfall. */
    private static final int STALL_SECONDS = 20;

    /** The activity that runs during a measurement. */
    interface MeasuredAction {
        void run() throws IOException, InterruptedException;
    }

    private final BenchOptions benchOptions;
    private final List<ServerProcess> servers;
    private final BenchClientPool clientPool;

    BenchFixture(BenchOptions benchOptions, List<ServerProcess> servers, BenchClientPool clientPool) {
        this.benchOptions = benchOptions;
        this.servers = servers;
        this.clientPool = clientPool;
    }

    BenchClientPool clientPool() {
        return clientPool;
    }

    List<ServerProcess> servers() {
        return servers;
    }

    double startMillis() {
        return servers.get(0).startMillis();
    }

    void joinPlayers(List<? extends Script> scripts, BenchTerrain ground, int radius) {
        benchOptions.reportProgress("joining " + Plural.count(scripts.size(), "player"));
        clientPool.joinPlayers(scripts, ground, radius);
    }

    /**
     * Waits until this many creatures exist. Meanwhile the players look at the sky, so that their view does not block
     * spawns and the ground fills evenly and quickly.
     */
    void awaitCreaturesLookingAway(long creatures) throws IOException, InterruptedException {
        clientPool.setPitch(90);
        awaitCount(ProbeCounter.CREATURES, creatures, "creatures");
        clientPool.setPitch(0);
    }

    /** Waits until a count has reached a number, or has stopped growing. */
    void awaitCount(ProbeCounter counter, long wanted, String noun) throws IOException, InterruptedException {
        long highest = -1;
        long lastGrowthNanos = System.nanoTime();
        for (int polls = 0; System.nanoTime() - lastGrowthNanos < TimeUnit.SECONDS.toNanos(STALL_SECONDS); polls++) {
            long reached =
                    readEach().stream().mapToLong(sample -> sample.get(counter)).sum();
            clientPool.requireHealthy();
            if (reached >= wanted) {
                return;
            } else if (reached > highest) {
                highest = reached;
                lastGrowthNanos = System.nanoTime();
            }
            if (polls % (PROGRESS_INTERVAL_SECONDS * 1000 / POLL_MILLIS) == 0) {
                benchOptions.reportProgress("filling: " + reached + " of " + wanted + " " + noun);
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    /** Warms up, then measures for the planned time. */
    MeasurementWindow measure() throws IOException, InterruptedException {
        return measure(() -> runFor(benchOptions.seconds(), "measuring"));
    }

    MeasurementWindow measure(MeasuredAction action) throws IOException, InterruptedException {
        return measureEach(action, () -> {}).get(0);
    }

    /**
     * Returns one window for each server, which all have the same clients. {@code settle} runs after the measurement,
     * and before the clients' copies of the world are checked.
     */
    List<MeasurementWindow> measureEach(MeasuredAction action, MeasuredAction settle)
            throws IOException, InterruptedException {
        runFor(benchOptions.warmupSeconds(), "warming up");
        return measureNow(action, settle);
    }

    /** Measures without a warm-up. */
    MeasurementWindow measureCold(MeasuredAction action) throws IOException, InterruptedException {
        return measureNow(action, () -> {}).get(0);
    }

    private List<MeasurementWindow> measureNow(MeasuredAction action, MeasuredAction settle)
            throws IOException, InterruptedException {
        List<ProcessSample> before = readEach();
        long bytesBefore = clientPool.bytesReceived();
        clientPool.clientStats().takeInterval();
        action.run();
        List<ProcessSample> after = readEach();
        long bytes = clientPool.bytesReceived() - bytesBefore;
        ClientSideStats.Interval interval = clientPool.clientStats().takeInterval();
        settle.run();
        var clients = new MeasurementWindow.Clients(
                clientPool.size(), bytes, interval, medianScope(), clientPool.checkReplicas());
        clientPool.requireHealthy();
        return IntStream.range(0, servers.size())
                .mapToObj(i -> new MeasurementWindow(before.get(i), after.get(i), clients))
                .toList();
    }

    private List<ProcessSample> readEach() throws IOException, InterruptedException {
        var samples = new ArrayList<ProcessSample>();
        for (ServerProcess server : servers) {
            samples.add(server.read());
        }
        return samples;
    }

    void runFor(int seconds, String activity) throws InterruptedException {
        for (int left = seconds; left > 0; left--) {
            if (left == seconds || left % (2 * PROGRESS_INTERVAL_SECONDS) == 0) {
                benchOptions.reportProgress(activity + ": " + left + " s to go");
            }
            Thread.sleep(1000);
            clientPool.requireHealthy();
        }
    }

    private double medianScope() {
        return MeasurementWindow.median(clientPool.sampled().stream().mapToDouble(BenchFixture::creaturesInScope));
    }

    private static double creaturesInScope(BenchClient benchClient) {
        return (double) benchClient.client().scope().entities().stream()
                .filter(entity -> entity.kind() == Appear.Kind.KIND_CREATURE)
                .count();
    }

    @Override
    public void close() {
        clientPool.close();
        ServerProcess.closeAll(servers);
    }
}
