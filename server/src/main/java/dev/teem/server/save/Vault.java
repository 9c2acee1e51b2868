package dev.teem.server.save;

import dev.teem.content.Content;
import dev.teem.server.core.Changes;
import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.command.BatchLoad;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.universe.Universe;
import dev.teem.storage.Batch;
import dev.teem.storage.StorageException;
import dev.teem.storage.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The world's data folder, as the tick sees it: checkpoints and loads go in, and inputs come back. Open it, {@link
 * #restore} the world, and then on every tick {@link #drainTo} before and {@link #submit} after. Those two and {@link
 * #noteContent} are for the tick thread and never wait for the disk; any thread may ask the figures.
 */
public final class Vault implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Vault.class);
    private static final long FLUSH_MILLIS = 2000;
    private static final long STOP_MILLIS = 500;
    private static final double STALL_SECONDS = 5;

    /** With this many checkpoints waiting, the writer is stuck in a commit, and another thread merges them. */
    private static final int MERGE_AFTER = 16;

    private final Store store;
    private final Content firstContent;
    private final Unsaved unsaved = new Unsaved();
    private final Mailbox mailbox = new Mailbox();
    private final Strays strays;
    private final Reading reading;
    private final Scribe scribe;
    private final Loaders loaders;
    private final AtomicBoolean closed = new AtomicBoolean();

    private volatile Foundation foundation;
    private boolean foundationChanged = true;

    /** Every commit goes through {@code disk}. */
    Vault(Path data, Store store, Consumer<Batch> disk, Content content) {
        this.store = store;
        this.firstContent = content;
        strays = new Strays(content);
        reading = new Reading(data, store, unsaved, strays::block);
        scribe = new Scribe(unsaved, disk, mailbox);
        loaders = new Loaders(reading, strays, mailbox, store::isFailing);
        var saved = foundationIn(reading, content);

        strays.check(saved, reading);
        foundation = saved.under(content).startedAgain();
    }

    /**
     * Opens a data folder, creating it if need be.
     *
     * @throws StorageException if it is in use, damaged or newer, or was saved under another seed, tick rate, base
     *     terrain or universe and changes are not accepted. The folder is then as it was.
     */
    public static Vault open(Path data, Content content, boolean acceptChanges) {
        var differences = new ArrayList<String>();
        var store = Store.open(data, saved -> {
            var reading = new Reading(data, saved, new Unsaved(), new Strays(content)::block);
            differences.addAll(differencesAtStart(foundationIn(reading, content), reading, content));
            return differences.isEmpty() || acceptChanges
                    ? Optional.empty()
                    : Optional.of("the content differs from the world saved in " + data + " in "
                            + String.join(", ", differences)
                            + "; undo that, use another --data folder, or start with --accept-changes");
        });
        if (!differences.isEmpty()) {
            LOG.warn("Accepting changes to {}.", String.join(", ", differences));
        }
        try {
            return new Vault(data, store, store::commit, content);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** A space that is new to the content would lay its own terrain under the records of a host's space of that name. */
    private static List<String> differencesAtStart(Foundation saved, Reading reading, Content content) {
        var differences = new ArrayList<>(saved.differences(content));
        content.spaces().forEach((name, space) -> {
            var ground = saved.spaces().get(name);
            boolean isNew = !space.template() && (ground == null || ground.template());
            if (isNew && reading.find(Shelf.SPACE, name, Key.making(name)) != null) {
                differences.add("the space " + name + " (saved as one made from a template)");
            }
        });
        return differences;
    }

    /** The first commit holds both the foundation and the world's record, so a folder has both or neither. */
    private static Foundation foundationIn(Reading reading, Content content) {
        var saved = reading.find(Shelf.FOUNDATION, "", Key.FOUNDATION);
        var world = reading.find(Shelf.WORLD, "", Key.WORLD);
        if ((saved == null) != (world == null)) {
            throw reading.unreadable(saved == null ? Key.FOUNDATION : Key.WORLD, "it is missing");
        }
        return saved == null ? Foundation.of(content) : saved;
    }

    /**
     * Builds the world, once, and commits its first checkpoint. Made spaces, players and the results of keyed batches are read
     * when they are wanted.
     *
     * @throws StorageException if a record cannot be read or the checkpoint cannot be written
     */
    public World restore() {
        return restore(Runtime.getRuntime().maxMemory());
    }

    /** Builds the world with the memory limits of another heap than this process has, as a replay must. */
    public World restore(long heapBytes) {
        var saved = reading.find(Shelf.WORLD, "", Key.WORLD);
        var world = new World(firstContent, saved == null ? SavedWorld.NEW : saved, heapBytes);
        restoreSystems(world.universe());
        reading.forEach(Shelf.BATCH_KEY, "", Key.BATCH_KEYS, world.commands().keys()::restore);
        world.openNamedSpaces(name -> strays.check(reading.space(name)));
        scribe.start(withFoundation(world.checkpoint()));
        return world;
    }

    private void restoreSystems(@Nullable Universe universe) {
        if (universe == null) {
            reading.forEachKey(Key.SYSTEMS, key -> strays.report("a universe", "Its systems and holdings are kept."));
            return;
        }
        reading.forEach(Shelf.SYSTEM, "", Key.SYSTEMS, universe::restore);
        if (universe.straySystems() > 0) {
            strays.report("systems (" + universe.straySystems() + ")", "They keep their holdings, and take no more.");
        }
    }

    private Checkpoint withFoundation(Checkpoint checkpoint) {
        if (!foundationChanged) {
            return checkpoint;
        }
        foundationChanged = false;
        var writes = new ArrayList<>(checkpoint.writes());
        writes.add(new Journal.Write(foundation, false));
        return new Checkpoint(checkpoint.tick(), writes);
    }

    /** How many times this folder has been started, this time included. */
    public long run() {
        return foundation.runs();
    }

    /** Hands over a tick's checkpoint and then starts its loads, which therefore see it. */
    public void submit(Changes changes) {
        var checkpoint = changes.checkpoint();
        if (checkpoint != null) {
            scribe.hand(withFoundation(checkpoint));
            loaders.note(checkpoint);
            if (unsaved.unmerged() == MERGE_AFTER) {
                loaders.run(unsaved::merge);
            }
        }
        for (var load : changes.loads()) {
            if (load instanceof BatchLoad batch) {
                loaders.run(() -> loadBatch(batch));
            } else {
                loaders.start(load);
            }
        }
    }

    /** Unlike other loads, this one does not wait for a failing disk: the host is told to try again. */
    private void loadBatch(BatchLoad load) {
        try {
            mailbox.post(new Input.BatchLoaded(load, reading.batch(load.key())));
        } catch (RuntimeException | Error e) {
            if (e instanceof StorageException known && known.reason() == StorageException.Reason.UNAVAILABLE) {
                mailbox.post(new Input.BatchLoaded(load, null));
            } else {
                mailbox.fail("The world cannot be loaded", e);
            }
        }
    }

    /**
     * Adds the loads that have finished and the news of the disk.
     *
     * @throws StorageException if a record could not be read. The server must stop, since to go on without the record
     *     would overwrite it.
     */
    public void drainTo(List<Input> inputs) {
        mailbox.drainTo(inputs);
    }

    /**
     * Names what the content has otherwise than the saved world. Before a reload, this finds what the content in force
     * cannot: a space that comes back with other terrain than its records were saved on.
     */
    public List<String> differences(Content content) {
        return foundation.differences(content);
    }

    /** Takes on reloaded content. Call it before submitting the tick that applied it, so that both are saved together. */
    public void noteContent(Content content) {
        strays.noteContent(content);
        var next = foundation.under(content);
        foundationChanged |= !next.equals(foundation);
        foundation = next;
    }

    /** The listener is told on the writer's thread after each commit or failure. */
    public void onSaved(Runnable listener) {
        scribe.onSaved(listener);
    }

    /** The listener is told on the writer's thread how many nanoseconds each commit took to encode, write and sync. */
    public void onCommit(LongConsumer listener) {
        scribe.onCommit(listener);
    }

    /** The tick at whose end the disk holds the world. */
    public long savedTick() {
        return scribe.savedTick();
    }

    public boolean isFailing() {
        return scribe.isFailing();
    }

    /** False while commits fail, and also while one hangs. */
    public boolean isSaving() {
        return !isFailing() && lagSeconds() < STALL_SECONDS;
    }

    /** How long the oldest checkpoint that is not on the disk has waited. */
    public double lagSeconds() {
        return unsaved.lagSeconds();
    }

    /** How many commits have failed, retries included. */
    public long failures() {
        return scribe.failures();
    }

    /** For backups and figures. Only this vault commits to it. */
    public Store store() {
        return store;
    }

    /** Saves a last checkpoint and closes. Says false if it was not on the disk within 2 s. */
    public boolean close(Checkpoint last) {
        if (closed.getAndSet(true)) {
            return false;
        }
        scribe.hand(withFoundation(last));
        return shut();
    }

    /** Closes, after giving the checkpoints already submitted 2 s to reach the disk. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            shut();
        }
    }

    private boolean shut() {
        loaders.stop();
        boolean saved = false;
        try {
            saved = scribe.flush(FLUSH_MILLIS);
            // Closing the store would wait for a commit that is stuck. The end of the process frees the folder then.
            if (scribe.stop(STOP_MILLIS)) {
                store.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return saved;
    }
}
