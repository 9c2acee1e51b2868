package dev.teem.server.replay;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.server.core.Tick;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.save.WorldPersistence;
import dev.teem.storage.StorageException;
import dev.teem.storage.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a recording again on a temporary store, and checks that each tick's state hash matches the recorded one. */
public final class Replay {
    private static final long LOAD_POLL_NANOS = 50_000;

    /**
     * The result of a replay.
     *
     * @param version the version of the server that made the recording
     * @param ticks how many ticks ran exactly as recorded
     * @param problem why the replay stopped early, or null if it did not
     * @param fault the exception that stopped the replay, if any
     */
    public record Outcome(
            String version,
            long ticks,
            @Nullable String problem,
            @Nullable RuntimeException fault) {}

    private final Recording recording;
    private final WorldPersistence persistence;

    /** How many times each load has been requested by the tick and not yet given back to it. */
    private final Map<ReplayRecord.Loaded, Integer> requestedLoads = new HashMap<>();

    private final Map<ReplayRecord.Loaded, Queue<Input>> finishedLoads = new HashMap<>();
    private long ticks;

    private Replay(Recording recording, WorldPersistence persistence) {
        this.recording = recording;
        this.persistence = persistence;
    }

    /**
     * Replays a recording, and closes the stream.
     *
     * @param scratch an empty folder for the store
     * @param progress receives the number of ticks that have run
     * @throws IOException if the stream is not a valid recording
     */
    public static Outcome run(InputStream zipped, Path scratch, LongConsumer progress)
            throws IOException, ContentException {
        try (var recording = new Recording(zipped)) {
            Content content;
            try (var store = Store.open(scratch)) {
                content = recording.readStart(store::commit);
            }
            try (var persistence = WorldPersistence.open(scratch, content, true)) {
                return new Replay(recording, persistence).run(progress);
            }
        } catch (StorageException e) {
            if (e.reason() == StorageException.Reason.DAMAGED) {
                throw new IOException("a record of its saved world cannot be read", e);
            }
            throw e;
        }
    }

    private Outcome run(LongConsumer progress) throws IOException, ContentException {
        World world;
        try {
            world = persistence.restore(recording.heapBytes());
        } catch (StorageException e) {
            throw e;
        } catch (RuntimeException fault) {
            return outcome("restoring the saved world ends in a fault", fault);
        }
        var tick = new Tick(world, phase -> {});
        for (var recordedTick = recording.readTick(); recordedTick != null; recordedTick = recording.readTick()) {
            var ran = recordedTick.ran();
            var inputs = inputsOf(recordedTick);
            Content before = world.content();
            TickOutput output;
            long hash;
            try {
                output = tick.run(inputs);
                hash = StateHash.of(world, output);
            } catch (RuntimeException fault) {
                String recorded = ran.hash() == null ? "as it did when recorded" : "though it did not when recorded";
                return outcome("tick " + ran.tick() + " ends in a fault, " + recorded, fault);
            }
            if (ran.hash() == null) {
                return outcome("tick " + ran.tick() + " ended in a fault when recorded, and does not now", null);
            } else if (ran.hash() != hash) {
                return outcome("tick " + ran.tick() + " gives another state hash", null);
            }
            submit(output, before, world.content());
            progress.accept(++ticks);
        }
        return outcome(null, null);
    }

    private Outcome outcome(@Nullable String problem, @Nullable RuntimeException fault) {
        return new Outcome(recording.version(), ticks, problem, fault);
    }

    @SuppressWarnings("ReferenceEquality") // A successful reload replaces the content with a different object.
    private void submit(TickOutput output, Content before, Content after) {
        if (after != before) {
            persistence.onContentReloaded(after);
        }
        output.loads().forEach(load -> requestedLoads.merge(ReplayRecord.Loaded.of(load), 1, Integer::sum));
        persistence.submit(output);
        collectFinishedLoads();
    }

    private List<Input> inputsOf(Recording.RecordedTick recordedTick) throws IOException {
        var inputs = new ArrayList<Input>();
        for (ReplayRecord line : recordedTick.inputs()) {
            inputs.add(
                    line instanceof ReplayRecord.Loaded loaded ? await(loaded) : ((ReplayRecord.Given) line).input());
        }
        return inputs;
    }

    private Input await(ReplayRecord.Loaded loaded) throws IOException {
        if (!requestedLoads.containsKey(loaded)) {
            throw new IOException("it answers a load that was not asked for");
        }
        requestedLoads.computeIfPresent(loaded, (unused, count) -> count == 1 ? null : count - 1);
        while (!finishedLoads.containsKey(loaded)) {
            LockSupport.parkNanos(LOAD_POLL_NANOS);
            collectFinishedLoads();
        }
        var waiting = requireNonNull(finishedLoads.get(loaded));
        Input answer = waiting.remove();
        if (waiting.isEmpty()) {
            finishedLoads.remove(loaded);
        }
        return answer;
    }

    /**
     * Collects the finished loads. The temporary store's status reports are dropped, because the recording has those of
     * the original store.
     */
    private void collectFinishedLoads() {
        var arrived = new ArrayList<Input>();
        persistence.drainTo(arrived);
        for (var input : arrived) {
            var loaded = ReplayRecord.Loaded.of(input);
            if (loaded != null) {
                finishedLoads
                        .computeIfAbsent(loaded, unused -> new ArrayDeque<>())
                        .add(input);
            }
        }
    }
}
