package dev.teem.server.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.client.ClientListener;
import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Position;
import dev.teem.protocol.v1.Subscribe;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Checks that replication is correct after a benchmark run. It compares the copy of the world that a player's client
 * has built from all its frames with the full state of the same tick, as sent to a new watcher (a client without an
 * avatar). Both clients use one event loop, and this class's callbacks run on it too.
 */
final class ReplicaChecker {
    private static final int REGION_BLOCKS = 64;
    private static final int UNITS_TO_REGIONS = 14;

    /** How many creatures and drops were compared, and how many of them were missing, extra or different. */
    record Comparison(int compared, int mismatches) {}

    private record Snapshot(long tick, List<Entity> entities) {}

    private final BenchClient benchClient;
    private final int radius;
    private final TeemClient watcher;
    private final NavigableMap<Long, List<Entity>> replicaByTick = new TreeMap<>();
    private final CompletableFuture<Point> recording = new CompletableFuture<>();
    private final CompletableFuture<Comparison> comparison = new CompletableFuture<>();
    private final CompletableFuture<Snapshot> watcherSnapshot = new CompletableFuture<>();

    ReplicaChecker(BenchClient benchClient, int radius, TeemClient watcher) {
        this.benchClient = benchClient;
        this.radius = radius;
        this.watcher = watcher;
    }

    CompletableFuture<Comparison> run() {
        ClientListener recorder = onFrames(this::onPlayerFrame);
        benchClient.client().addListener(recorder);
        watcher.addListener(onFrames(this::onWatcherFrame));
        return watcher.connect()
                .thenCompose(welcome -> recording)
                .thenCompose(feet -> watcher.subscribe(around(feet)))
                .thenCompose(reply -> comparison)
                .whenComplete((found, fault) -> {
                    benchClient.client().removeListener(recorder);
                    watcher.close();
                });
    }

    /**
     * Returns a watch that is one region wider than the player's subscription, since the player keeps moving meanwhile.
     */
    private Subscribe around(Point feet) {
        int blocks = (radius + 1) * REGION_BLOCKS;
        var box = Box.newBuilder()
                .setMin(feet.plus(-blocks, -blocks, -blocks).cell())
                .setMax(feet.plus(blocks, blocks, blocks).cell());
        String space = benchClient.client().scope().warp().getSpace();
        return Subscribe.newBuilder().setSpace(space).setWatch(box).build();
    }

    private void onWatcherFrame() {
        Scope scope = watcher.scope();
        if (!watcherSnapshot.isDone() && scope.entity(benchClient.id()).isPresent()) {
            watcherSnapshot.complete(new Snapshot(scope.tick(), scope.entities()));
        }
    }

    private void onPlayerFrame() {
        Scope scope = benchClient.client().scope();
        replicaByTick.put(scope.tick(), scope.entities());
        recording.complete(benchClient.feet());
        if (watcherSnapshot.isDone() && scope.tick() >= watcherSnapshot.join().tick()) {
            Snapshot snapshot = watcherSnapshot.join();
            // A tick without changes sends no frame, so the latest earlier copy applies.
            List<Entity> copy =
                    requireNonNull(replicaByTick.floorEntry(snapshot.tick())).getValue();
            comparison.complete(compare(copy, snapshot.entities(), snapshot.tick(), benchClient.id(), radius));
        }
    }

    /**
     * Compares the creatures and drops in a client's copy with those in the snapshot. Players are left out, since
     * updates of distant players are allowed to lag.
     */
    static Comparison compare(List<Entity> copy, List<Entity> snapshot, long tick, long player, int radius) {
        Position center = copy.stream()
                .filter(entity -> entity.id() == player)
                .findFirst()
                .map(body -> body.positionAt(tick))
                .orElse(null);
        if (center == null) {
            return new Comparison(1, 1);
        }
        var actual = describe(copy, tick, entity -> true);
        var expected = describe(snapshot, tick, entity -> regionsApart(entity.positionAt(tick), center) <= radius);
        var ids = new HashSet<>(actual.keySet());
        ids.addAll(expected.keySet());
        long mismatches = ids.stream()
                .filter(id -> !Objects.equals(actual.get(id), expected.get(id)))
                .count();
        return new Comparison(ids.size(), (int) mismatches);
    }

    private static Map<Long, List<?>> describe(List<Entity> entities, long tick, Predicate<Entity> inScope) {
        return entities.stream()
                .filter(entity -> entity.kind() != Appear.Kind.KIND_PLAYER && inScope.test(entity))
                .collect(Collectors.toMap(
                        Entity::id,
                        entity -> List.of(
                                entity.archetype(),
                                entity.positionAt(tick),
                                entity.state().getHealth())));
    }

    private static int regionsApart(Position a, Position b) {
        return Math.max(apart(a.getX(), b.getX()), Math.max(apart(a.getY(), b.getY()), apart(a.getZ(), b.getZ())));
    }

    private static int apart(int a, int b) {
        return Math.abs((a >> UNITS_TO_REGIONS) - (b >> UNITS_TO_REGIONS));
    }

    private static ClientListener onFrames(Runnable action) {
        return new ClientListener() {
            @Override
            public void onFrame(Frame frame) {
                action.run();
            }
        };
    }
}
