package dev.teem.server.replay;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.server.core.Changes;
import dev.teem.server.core.Tick;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.save.Vault;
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
     * @param trouble why the replay stopped early, or null if it did not
     * @param fault the exception that stopped the replay, if any
     */
    public record Outcome(
            String version,
            long ticks,
            @Nullable String trouble,
            @Nullable RuntimeException fault) {}

    private final Recording recording;
    private final Vault vault;

    /** How many times each load has been requested by the tick and not yet given back to it. */
    private final Map<Line.Loaded, Integer> asked = new HashMap<>();

    private final Map<Line.Loaded, Queue<Input>> answers = new HashMap<>();
    private long ticks;

    private Replay(Recording recording, Vault vault) {
        this.recording = recording;
        this.vault = vault;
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
            try (var vault = Vault.open(scratch, content, true)) {
                return new Replay(recording, vault).run(progress);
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
            world = vault.restore(recording.heapBytes());
        } catch (StorageException e) {
            throw e;
        } catch (RuntimeException fault) {
            return outcome("restoring the saved world ends in a fault", fault);
        }
        var tick = new Tick(world, phase -> {});
        for (var step = recording.readStep(); step != null; step = recording.readStep()) {
            var ran = step.ran();
            var inputs = inputsOf(step);
            Content before = world.content();
            Changes changes;
            long hash;
            try {
                changes = tick.run(inputs);
                hash = StateHash.of(world, changes);
            } catch (RuntimeException fault) {
                String recorded = ran.hash() == null ? "as it did when recorded" : "though it did not when recorded";
                return outcome("tick " + ran.tick() + " ends in a fault, " + recorded, fault);
            }
            if (ran.hash() == null) {
                return outcome("tick " + ran.tick() + " ended in a fault when recorded, and does not now", null);
            } else if (ran.hash() != hash) {
                return outcome("tick " + ran.tick() + " gives another state hash", null);
            }
            submit(changes, before, world.content());
            progress.accept(++ticks);
        }
        return outcome(null, null);
    }

    private Outcome outcome(@Nullable String trouble, @Nullable RuntimeException fault) {
        return new Outcome(recording.version(), ticks, trouble, fault);
    }

    @SuppressWarnings("ReferenceEquality") // A successful reload replaces the content with a different object.
    private void submit(Changes changes, Content before, Content after) {
        if (after != before) {
            vault.noteContent(after);
        }
        changes.loads().forEach(load -> asked.merge(Line.Loaded.of(load), 1, Integer::sum));
        vault.submit(changes);
        collectAnswers();
    }

    private List<Input> inputsOf(Recording.Step step) throws IOException {
        var inputs = new ArrayList<Input>();
        for (Line line : step.inputs()) {
            inputs.add(line instanceof Line.Loaded loaded ? await(loaded) : ((Line.Given) line).input());
        }
        return inputs;
    }

    private Input await(Line.Loaded loaded) throws IOException {
        if (!asked.containsKey(loaded)) {
            throw new IOException("it answers a load that was not asked for");
        }
        asked.computeIfPresent(loaded, (unused, count) -> count == 1 ? null : count - 1);
        while (!answers.containsKey(loaded)) {
            LockSupport.parkNanos(LOAD_POLL_NANOS);
            collectAnswers();
        }
        var waiting = requireNonNull(answers.get(loaded));
        Input answer = waiting.remove();
        if (waiting.isEmpty()) {
            answers.remove(loaded);
        }
        return answer;
    }

    /**
     * Collects the finished loads. The temporary store's status reports are dropped, because the recording has those of
     * the original store.
     */
    private void collectAnswers() {
        var arrived = new ArrayList<Input>();
        vault.drainTo(arrived);
        for (var input : arrived) {
            var loaded = Line.Loaded.of(input);
            if (loaded != null) {
                answers.computeIfAbsent(loaded, unused -> new ArrayDeque<>()).add(input);
            }
        }
    }
}
