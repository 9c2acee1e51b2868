package dev.teem.server.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.Changes;
import dev.teem.server.core.Phase;
import dev.teem.server.core.Tick;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.Notice;
import dev.teem.server.core.player.Visit;
import dev.teem.server.save.Vault;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Runs the real tick and the real store in this process, without sockets or pacing: a tick can run as soon as the
 * previous tick's loads have been answered. Benchmarks use it to prepare large worlds and to time single phases.
 */
final class Backstage implements AutoCloseable {
    private static final long HOST_SESSION = Long.MAX_VALUE;
    private static final int MOST_TICKS_UNSAVED = 100;

    private final Vault vault;
    private final World world;
    private final Tick tick;
    private final Map<Phase, Long> phaseNanos = new EnumMap<>(Phase.class);
    private List<Input> inputs = new ArrayList<>();
    private long phaseStartNanos;

    Backstage(WorldFolders folders) {
        vault = Vault.open(folders.data(), folders.content(), false);
        world = vault.restore();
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

    Changes step() {
        List<Input> batch = inputs;
        inputs = new ArrayList<>();
        phaseStartNanos = System.nanoTime();
        Changes changes = tick.run(batch);
        vault.submit(changes);
        awaitVault(changes.loads().size());
        return changes;
    }

    private void awaitVault(int loads) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Waits.PATIENCE_SECONDS);
        vault.drainTo(inputs);
        while (world.tick() - vault.savedTick() > MOST_TICKS_UNSAVED
                || inputs.stream()
                                .filter(input -> !(input instanceof Input.DiskSaved))
                                .count()
                        < loads) {
            if (vault.isFailing() || System.nanoTime() - deadline > 0) {
                throw new BenchException("the temporary data folder cannot be written");
            }
            LockSupport.parkNanos(100_000);
            vault.drainTo(inputs);
        }
    }

    /**
     * Joins the players numbered from {@code first} up to but excluding {@code end}, under the names that {@link Cast}
     * uses. Runs ticks until all have joined.
     */
    List<Visit> join(int first, int end) {
        for (int player = first; player < end; player++) {
            send(new Input.Join(player + 1L, new Account(Cast.nameOf(player), false), ""));
        }
        for (int waiting = end - first; waiting > 0; ) {
            for (Notice notice : step().notices()) {
                if (notice instanceof Notice.Dismissed dismissed) {
                    throw new BenchException(
                            "a join was refused: " + dismissed.why().message());
                }
                waiting--;
            }
        }
        return IntStream.range(first, end)
                .mapToObj(player -> requireNonNull(world.players().roster().visitOfSession(player + 1L)))
                .toList();
    }

    /** Sends a batch of host commands, and runs ticks until it has been answered. */
    void command(List<Command> commands) {
        send(new Input.Batch(HOST_SESSION, 1, "", commands));
        var answers = step().answers();
        while (answers.isEmpty()) {
            answers = step().answers();
        }
        for (var result : answers.get(0).results()) {
            if (result.refusal() != null) {
                throw new BenchException(
                        "a command was refused: " + result.refusal().message());
            }
        }
    }

    @Override
    public void close() {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(Waits.PATIENCE_SECONDS);
        world.commons().journal().wantCheckpoint();
        step();
        while (vault.savedTick() < world.tick() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(1_000_000);
        }
        if (!vault.close(world.checkpoint())) {
            throw new BenchException("the temporary data folder could not be saved");
        }
    }
}
