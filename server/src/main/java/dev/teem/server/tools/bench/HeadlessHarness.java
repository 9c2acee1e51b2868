package dev.teem.server.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.Phase;
import dev.teem.server.core.Tick;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.save.WorldPersistence;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs the real tick and the real store in this process, without sockets or pacing: a tick can run as soon as the
 * previous tick's loads (its requests for saved records and terrain) have been answered. Benchmarks use it to prepare
 * large worlds and to time single phases.
 */
final class HeadlessHarness implements AutoCloseable {
    private static final long HOST_SESSION = Long.MAX_VALUE;
    private static final int MAX_TICKS_UNSAVED = 100;

    private final WorldPersistence persistence;
    private final World world;
    private final Tick tick;
    private final Map<Phase, Long> phaseNanos = new EnumMap<>(Phase.class);
    private List<Input> inputs = new ArrayList<>();
    private long phaseStartNanos;

    HeadlessHarness(WorldFolders folders) {
        persistence = WorldPersistence.open(folders.data(), folders.content(), false);
        world = persistence.restore();
        tick = new Tick(world, phase -> {
            long now = System.nanoTime();
            phaseNanos.put(phase, now - phaseStartNanos);
            phaseStartNanos = now;
        });
    }

    World world() {
        return world;
    }

    /** How long a phase of the last tick took. */
    long nanosOf(Phase phase) {
        return requireNonNull(phaseNanos.get(phase));
    }

    void send(Input input) {
        inputs.add(input);
    }

    TickOutput step() {
        List<Input> batch = inputs;
        inputs = new ArrayList<>();
        phaseStartNanos = System.nanoTime();
        TickOutput output = tick.run(batch);
        persistence.submit(output);
        awaitPersistence(output.loads().size());
        return output;
    }

    private void awaitPersistence(int loads) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Waits.TIMEOUT_SECONDS);
        persistence.drainTo(inputs);
        while (world.tick() - persistence.savedTick() > MAX_TICKS_UNSAVED
                || inputs.stream()
                                .filter(input -> !(input instanceof Input.DiskSaved))
                                .count()
                        < loads) {
            if (persistence.isFailing() || System.nanoTime() - deadline > 0) {
                throw new BenchException("the temporary data folder cannot be written");
            }
            LockSupport.parkNanos(100_000);
            persistence.drainTo(inputs);
        }
    }

    /**
     * Joins the players numbered from {@code first} up to but excluding {@code end}, under the names that {@link BenchClientPool}
     * uses. Runs ticks until all have joined.
     */
    List<OnlinePlayer> join(int first, int end) {
        for (int player = first; player < end; player++) {
            send(new Input.Join(player + 1L, new Account(BenchClientPool.nameOf(player), false), ""));
        }
        for (int waiting = end - first; waiting > 0; ) {
            for (SessionEvent sessionEvent : step().sessionEvents()) {
                if (sessionEvent instanceof SessionEvent.Disconnected disconnected) {
                    throw new BenchException(
                            "a join was refused: " + disconnected.why().message());
                }
                waiting--;
            }
        }
        return IntStream.range(first, end)
                .mapToObj(player -> requireNonNull(world.players().playerCache().findOnlineBySession(player + 1L)))
                .toList();
    }

    /** Sends a batch of host commands, and runs ticks until it has been answered. */
    void command(List<Command> commands) {
        send(new Input.Batch(HOST_SESSION, 1, "", commands));
        var responses = step().responses();
        while (responses.isEmpty()) {
            responses = step().responses();
        }
        for (var result : responses.get(0).results()) {
            if (result.refusal() != null) {
                throw new BenchException(
                        "a command was refused: " + result.refusal().message());
            }
        }
    }

    @Override
    public void close() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Waits.TIMEOUT_SECONDS);
        world.services().dirtyTracker().requestCheckpoint();
        step();
        while (persistence.savedTick() < world.tick() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(1_000_000);
        }
        if (!persistence.close(world.checkpoint())) {
            throw new BenchException("the temporary data folder could not be saved");
        }
    }
}
