package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which saved state has changed since the last checkpoint. A checkpoint collects the records of all that state
 * at the end of one tick, so the disk never holds a mix of two ticks.
 */
public final class Journal {
    /** An object whose state is saved across restarts. */
    public interface Keeper {
        /** Writes the current state as records, using {@link Journal#put} and {@link Journal#erase}. */
        void save(Journal journal);
    }

    /** A record to store under its key or, if {@code erase} is set, a record whose key is to be erased. */
    public record Write(Saved record, boolean erase) {}

    private final ObjectLinkedOpenHashSet<Keeper> changed = new ObjectLinkedOpenHashSet<>();
    private List<Write> writes = new ArrayList<>();
    private boolean checkpointWanted;
    private boolean diskFailing;
    private long savedTick = -1;

    public void markChanged(Keeper keeper) {
        changed.add(keeper);
    }

    public void put(Saved record) {
        writes.add(new Write(record, false));
    }

    public void erase(Saved record) {
        writes.add(new Write(record, true));
    }

    /** Collects the records of every dirty object now, so that a later write or erase overrides them. */
    public void catchUp() {
        while (!changed.isEmpty()) {
            changed.removeFirst().save(this);
        }
    }

    /**
     * Makes this tick end with a checkpoint, because a response waits for the disk or saved state is being unloaded.
     */
    public void wantCheckpoint() {
        checkpointWanted = true;
    }

    public boolean isCheckpointWanted() {
        return checkpointWanted;
    }

    public void noteSaved(long tick) {
        savedTick = tick;
        diskFailing = false;
    }

    public void noteDiskFailure() {
        diskFailing = true;
    }

    /** Returns the last tick that is known to be on disk. */
    public long savedTick() {
        return savedTick;
    }

    /** Returns the refusal for a change that must be acknowledged as saved, or null if the disk is working. */
    public @Nullable Refusal refusalToSave() {
        return diskFailing ? Refusal.unavailable("The server cannot save at the moment.") : null;
    }

    /** Returns the writes since the last checkpoint, in order, and starts a new list. */
    public List<Write> takeCheckpoint() {
        catchUp();
        var taken = writes;
        writes = new ArrayList<>();
        checkpointWanted = false;
        return taken;
    }
}
