package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which saved state has changed since the last checkpoint. A checkpoint collects the records of all that state
 * at the end of one tick, so the disk never holds a mix of two ticks.
 */
public final class DirtyTracker {
    /** An object whose state is saved across restarts. */
    public interface Saveable {
        /** Writes the current state as records, using {@link DirtyTracker#put} and {@link DirtyTracker#erase}. */
        void save(DirtyTracker dirtyTracker);
    }

    /**
     * A record to store under its key or, if {@code erase} is set, a record whose key is to be erased.
     *
     * @param isIndexed whether an earlier write has stored the record's index entries
     */
    public record Write(SavedRecord record, boolean erase, boolean isIndexed) {
        public Write(SavedRecord record, boolean erase) {
            this(record, erase, false);
        }
    }

    private final ObjectLinkedOpenHashSet<Saveable> dirty = new ObjectLinkedOpenHashSet<>();
    private List<Write> writes = new ArrayList<>();
    private boolean checkpointRequested;
    private boolean diskFailing;
    private long savedTick = -1;

    public void markDirty(Saveable saveable) {
        dirty.add(saveable);
    }

    public void put(SavedRecord record) {
        writes.add(new Write(record, false));
    }

    /** Like {@link #put}, for a record that has been put or loaded before. Its index entries are not written again. */
    public void update(SavedRecord record) {
        writes.add(new Write(record, false, true));
    }

    public void erase(SavedRecord record) {
        writes.add(new Write(record, true));
    }

    /** Collects the records of every dirty object now, so that a later write or erase overrides them. */
    public void collectDirty() {
        while (!dirty.isEmpty()) {
            dirty.removeFirst().save(this);
        }
    }

    /**
     * Makes this tick end with a checkpoint, because a response waits for the disk or saved state is being unloaded.
     */
    public void requestCheckpoint() {
        checkpointRequested = true;
    }

    public boolean isCheckpointRequested() {
        return checkpointRequested;
    }

    public void onSaved(long tick) {
        savedTick = tick;
        diskFailing = false;
    }

    public void onDiskFailure() {
        diskFailing = true;
    }

    /** Returns the last tick that is known to be on disk. */
    public long savedTick() {
        return savedTick;
    }

    /** Returns the refusal for a change that must be acknowledged as saved, or null if the disk is working. */
    public @Nullable Refusal saveRefusal() {
        return diskFailing ? Refusal.unavailable("The server cannot save at the moment.") : null;
    }

    /** Returns the writes since the last checkpoint, in order, and starts a new list. */
    public List<Write> takeCheckpoint() {
        collectDirty();
        var taken = writes;
        writes = new ArrayList<>();
        checkpointRequested = false;
        return taken;
    }
}
