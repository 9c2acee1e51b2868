package dev.teem.server.replay;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.server.core.Changes;
import dev.teem.server.core.Tick;
import dev.teem.server.core.World;
import dev.teem.server.core.behavior.Behaviors;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Reload;
import dev.teem.server.save.Vault;
import dev.teem.storage.Batch;
import dev.teem.storage.Store;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Runs a recording again on a store of its own, and compares each tick's hash. */
public final class Replay {
    private static final int RECORDS_A_COMMIT = 10_000;
    private static final long LOAD_POLL_NANOS = 50_000;

    /**
     * How a replay went.
     *
     * @param version that of the server that made the recording
     * @param ticks how many ran just as recorded
     * @param trouble what the next tick did instead, or null if there was none
     * @param fault what that tick threw
     */
    public record Outcome(
            String version,
            long ticks,
            @Nullable String trouble,
            @Nullable RuntimeException fault) {}

    private final InputStream in;
    private final ContentReader reader = new ContentReader(Behaviors.names());
    private final Map<String, byte[]> files = new TreeMap<>();

    /** The loads that the core has asked for, with the answers that have come in so far. */
    private final Map<Line.Loaded, Integer> asked = new HashMap<>();

    private final Map<Line.Loaded, Queue<Input>> answers = new HashMap<>();
    private String version = "";
    private long ticks;

    private Replay(InputStream in) {
        this.in = in;
    }

    /**
     * Replays a recording.
     *
     * @param scratch an empty folder for the store
     * @param progress is told how many ticks have run
     * @throws IOException if it is not a whole recording
     */
    public static Outcome run(InputStream recording, Path scratch, LongConsumer progress)
            throws IOException, ContentException {
        var replay = new Replay(new BufferedInputStream(new GZIPInputStream(recording)));
        replay.restoreStart(scratch);
        try (var vault = Vault.open(scratch, replay.takeContent(), true)) {
            return replay.runTicks(vault, progress);
        }
    }

    private void restoreStart(Path scratch) throws IOException {
        if (!(Lines.read(in) instanceof Line.Header header)) {
            throw new IOException("it does not begin like a recording");
        }
        version = header.version();
        try (var store = Store.open(scratch)) {
            var batch = new Batch();
            for (Line line = Lines.read(in); !(line instanceof Line.Started); line = Lines.read(in)) {
                if (line instanceof Line.Stored stored) {
                    put(stored, batch);
                } else if (line instanceof Line.File file) {
                    files.put(file.name(), file.bytes());
                } else {
                    throw new IOException("its starting state is not complete");
                }
                if (batch.size() == RECORDS_A_COMMIT) {
                    store.commit(batch);
                    batch = new Batch();
                }
            }
            store.commit(batch);
        }
    }

    private static void put(Line.Stored stored, Batch batch) throws IOException {
        try {
            batch.put(stored.key(), stored.value());
        } catch (IllegalArgumentException e) {
            throw new IOException("a saved record cannot be stored: " + e.getMessage(), e);
        }
    }

    private Content takeContent() throws ContentException {
        Content content = reader.read(files);
        files.clear();
        return content;
    }

    private Outcome runTicks(Vault vault, LongConsumer progress) throws IOException, ContentException {
        World world = vault.restore();
        var tick = new Tick(world, phase -> {});
        var inputs = new ArrayList<Input>();
        for (Line line = Lines.read(in); line != null; line = Lines.read(in)) {
            if (!(line instanceof Line.Ran ran)) {
                take(line, vault, inputs);
                continue;
            }
            Changes changes;
            try {
                changes = tick.run(inputs);
            } catch (RuntimeException fault) {
                String recorded = ran.hash() == null ? "as it did when recorded" : "though it did not when recorded";
                return new Outcome(version, ticks, "tick " + ran.tick() + " ends in a fault, " + recorded, fault);
            }
            if (!Long.valueOf(StateHash.of(world, changes)).equals(ran.hash())) {
                String how = ran.hash() == null
                        ? " ended in a fault when recorded, and does not now"
                        : " gives another state hash";
                return new Outcome(version, ticks, "tick " + ran.tick() + how, null);
            }
            changes.loads().forEach(load -> asked.merge(Line.Loaded.of(load), 1, Integer::sum));
            vault.submit(changes);
            collectAnswers(vault);
            inputs.clear();
            progress.accept(++ticks);
        }
        return new Outcome(version, ticks, null, null);
    }

    private void take(Line line, Vault vault, List<Input> inputs) throws IOException, ContentException {
        if (line instanceof Line.Given given) {
            inputs.add(given.input());
        } else if (line instanceof Line.Loaded loaded) {
            inputs.add(await(loaded, vault));
        } else if (line instanceof Line.File file) {
            files.put(file.name(), file.bytes());
        } else if (line instanceof Line.Reloaded reloaded) {
            Content content = takeContent();
            vault.noteContent(content);
            inputs.add(new Input.Batch(reloaded.session(), reloaded.requestId(), "", List.of(new Reload(content))));
        } else {
            throw new IOException("a line of the starting state stands among the ticks");
        }
    }

    private Input await(Line.Loaded loaded, Vault vault) throws IOException {
        if (!asked.containsKey(loaded)) {
            throw new IOException("it answers a load that was not asked for");
        }
        asked.computeIfPresent(loaded, (unused, count) -> count == 1 ? null : count - 1);
        while (!answers.containsKey(loaded)) {
            LockSupport.parkNanos(LOAD_POLL_NANOS);
            collectAnswers(vault);
        }
        var waiting = requireNonNull(answers.get(loaded));
        Input answer = waiting.remove();
        if (waiting.isEmpty()) {
            answers.remove(loaded);
        }
        return answer;
    }

    /** What this store says of its own writes is dropped: the recording has what the real one said. */
    private void collectAnswers(Vault vault) {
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
