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
 * Saves a world to its data folder and loads it from there. The tick submits checkpoints and load requests, and gets
 * the results back as inputs.
 *
 * <p>Open it and {@link #restore} the world. Then call {@link #drainTo} before every tick and {@link #submit} after it.
 * Those two methods and {@link #noteContent} are for the tick thread, and never wait for the disk. Any thread may read
 * the statistics.
 */
public final class Vault implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Vault.class);
    private static final long FLUSH_MILLIS = 2000;
    private static final long STOP_MILLIS = 500;
    private static final double STALL_SECONDS = 5;

    /** When this many checkpoints are unmerged, the writer is stuck in a commit, so a loader thread merges them. */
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
     * Opens a data folder, creating it if necessary.
     *
     * @throws StorageException if the folder is in use, damaged or from a newer release, or if it was saved with
     *     another seed, tick rate, base terrain or universe and {@code acceptChanges} is false. The folder is then left
     *     unchanged.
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

    /**
     * Returns the manifest's differences from the content, plus each new space in the content that has the name of a
     * saved instance. Such a space would put different terrain under that instance's records.
     */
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

    /**
     * Reads the manifest, or creates one for a new folder. The first commit writes both the manifest and the world's
     * record, so a folder with only one of them is damaged.
     */
    private static Foundation foundationIn(Reading reading, Content content) {
        var saved = reading.find(Shelf.FOUNDATION, "", Key.FOUNDATION);
        var world = reading.find(Shelf.WORLD, "", Key.WORLD);
        if ((saved == null) != (world == null)) {
            throw reading.unreadable(saved == null ? Key.FOUNDATION : Key.WORLD, "it is missing");
        }
        return saved == null ? Foundation.of(content) : saved;
    }

    /**
     * Builds the world from its saved records and commits its first checkpoint. Call it only once. Instances, players
     * and the results of keyed batches are loaded later, on demand.
     *
     * @throws StorageException if a record cannot be read or the checkpoint cannot be written
     */
    public World restore() {
        return restore(Runtime.getRuntime().maxMemory());
    }

    /** Builds the world with the memory limits for the given heap size. A replay passes the recording server's size. */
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

    /** Returns how many times a server has started on this folder, including this time. */
    public long run() {
        return foundation.runs();
    }

    /** Enqueues a tick's checkpoint and then starts the tick's loads, so that the loads see that checkpoint. */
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

    /**
     * Loads the results of a keyed batch. Unlike other loads, it does not wait for a failing disk: the host is told to
     * try again.
     */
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
     * Adds the finished loads and the disk's status reports to a tick's inputs.
     *
     * @throws StorageException if a record could not be read. The server must stop, since continuing without the
     *     record would overwrite it.
     */
    public void drainTo(List<Input> inputs) {
        mailbox.drainTo(inputs);
    }

    /**
     * Describes each way in which the content differs from the saved world. Before a reload, this catches a case that a
     * comparison with the current content misses: a removed space that comes back with different terrain than its
     * records were saved on.
     */
    public List<String> differences(Content content) {
        return foundation.differences(content);
    }

    /**
     * Switches to reloaded content. Call it before submitting the tick that applied the reload, so that the new
     * manifest is saved with that tick.
     */
    public void noteContent(Content content) {
        strays.noteContent(content);
        var next = foundation.under(content);
        foundationChanged |= !next.equals(foundation);
        foundation = next;
    }

    /** Adds a listener that runs on the writer thread after each commit, successful or not. */
    public void onSaved(Runnable listener) {
        scribe.onSaved(listener);
    }

    /**
     * Adds a listener that receives, on the writer thread, the nanoseconds that each commit took to encode, write and
     * sync.
     */
    public void onCommit(LongConsumer listener) {
        scribe.onCommit(listener);
    }

    /** Returns the last tick whose checkpoint is on disk. */
    public long savedTick() {
        return scribe.savedTick();
    }

    public boolean isFailing() {
        return scribe.isFailing();
    }

    /** Returns false while commits are failing or a commit is stalled. */
    public boolean isSaving() {
        return !isFailing() && lagSeconds() < STALL_SECONDS;
    }

    /** Returns how long the oldest unsaved checkpoint has waited. */
    public double lagSeconds() {
        return unsaved.lagSeconds();
    }

    /** Returns how many commits have failed, including retries. */
    public long failures() {
        return scribe.failures();
    }

    /** Returns the store, for backups and statistics. Callers must not commit to it. */
    public Store store() {
        return store;
    }

    /** Saves a last checkpoint and closes. Returns false if the checkpoint was not on disk within 2 s. */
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
            // Closing the store would block on a stuck commit. In that case the folder is unlocked when the process
            // ends.
            if (scribe.stop(STOP_MILLIS)) {
                store.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return saved;
    }
}
