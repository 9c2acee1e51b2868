package dev.teem.server.core.base;

import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows what has changed since the last checkpoint. A checkpoint takes the records of all of it at the end of one tick,
 * so the disk never holds a mix of two ticks.
 */
public final class Journal {
    /** State that outlives the process. */
    public interface Keeper {
        /** Describes the present state with {@link Journal#put} and {@link Journal#erase}. */
        void save(Journal journal);
    }

    /** A record to store under its key, or one whose key is to be erased. */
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

    /** Takes the records of whatever has changed so far, so that a later write outranks them. */
    public void catchUp() {
        while (!changed.isEmpty()) {
            changed.removeFirst().save(this);
        }
    }

    /** Ends this tick with a checkpoint: an answer waits for the disk, or something is leaving memory. */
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

    /** The last tick that the disk is known to hold. */
    public long savedTick() {
        return savedTick;
    }

    /** Why a change that must be acknowledged as saved cannot be made now, or null if it can. */
    public @Nullable Refusal refusalToSave() {
        return diskFailing ? Refusal.unavailable("The server cannot save at the moment.") : null;
    }

    /** The writes since the last checkpoint, in order. */
    public List<Write> takeCheckpoint() {
        catchUp();
        var taken = writes;
        writes = new ArrayList<>();
        checkpointWanted = false;
        return taken;
    }
}
