package dev.teem.server.bench;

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
 * has built from all its frames with a new watcher's snapshot of the same tick. Both clients use one event loop, and
 * this class's callbacks run on it too.
 */
final class Audit {
    private static final int REGION_BLOCKS = 64;
    private static final int UNITS_TO_REGIONS = 14;

    /** How many creatures and drops were compared, and how many of them were missing, extra or different. */
    record Finding(int compared, int mismatches) {}

    private record Snapshot(long tick, List<Entity> entities) {}

    private final Actor actor;
    private final int radius;
    private final TeemClient watcher;
    private final NavigableMap<Long, List<Entity>> copies = new TreeMap<>();
    private final CompletableFuture<Point> recording = new CompletableFuture<>();
    private final CompletableFuture<Finding> finding = new CompletableFuture<>();
    private final CompletableFuture<Snapshot> truth = new CompletableFuture<>();

    Audit(Actor actor, int radius, TeemClient watcher) {
        this.actor = actor;
        this.radius = radius;
        this.watcher = watcher;
    }

    CompletableFuture<Finding> run() {
        ClientListener recorder = onFrames(this::noteCopy);
        actor.client().addListener(recorder);
        watcher.addListener(onFrames(this::noteSnapshot));
        return watcher.connect()
                .thenCompose(welcome -> recording)
                .thenCompose(feet -> watcher.subscribe(around(feet)))
                .thenCompose(reply -> finding)
                .whenComplete((found, fault) -> {
                    actor.client().removeListener(recorder);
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
        String space = actor.client().scope().warp().getSpace();
        return Subscribe.newBuilder().setSpace(space).setWatch(box).build();
    }

    private void noteSnapshot() {
        Scope scope = watcher.scope();
        if (!truth.isDone() && scope.entity(actor.id()).isPresent()) {
            truth.complete(new Snapshot(scope.tick(), scope.entities()));
        }
    }

    private void noteCopy() {
        Scope scope = actor.client().scope();
        copies.put(scope.tick(), scope.entities());
        recording.complete(actor.feet());
        if (truth.isDone() && scope.tick() >= truth.join().tick()) {
            Snapshot snapshot = truth.join();
            // A tick without changes sends no frame, so the latest earlier copy applies.
            List<Entity> copy =
                    requireNonNull(copies.floorEntry(snapshot.tick())).getValue();
            finding.complete(compare(copy, snapshot.entities(), snapshot.tick(), actor.id(), radius));
        }
    }

    /**
     * Compares the creatures and drops in a client's copy with those in the snapshot. Players are left out, since
     * updates of distant players are allowed to lag.
     */
    static Finding compare(List<Entity> copy, List<Entity> snapshot, long tick, long player, int radius) {
        Position center = copy.stream()
                .filter(entity -> entity.id() == player)
                .findFirst()
                .map(body -> body.positionAt(tick))
                .orElse(null);
        if (center == null) {
            return new Finding(1, 1);
        }
        var held = describe(copy, tick, entity -> true);
        var owed = describe(snapshot, tick, entity -> regionsApart(entity.positionAt(tick), center) <= radius);
        var ids = new HashSet<>(held.keySet());
        ids.addAll(owed.keySet());
        long mismatches = ids.stream()
                .filter(id -> !Objects.equals(held.get(id), owed.get(id)))
                .count();
        return new Finding(ids.size(), (int) mismatches);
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
