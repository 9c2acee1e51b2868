package dev.teem.server.core;

import dev.teem.server.core.base.Saved;

/**
 * The world's own record, which is part of every checkpoint.
 *
 * @param idLeaseEnd no id at or above this has been used
 */
public record SavedWorld(long tick, long idLeaseEnd, boolean ambientSpawning) implements Saved {
    /** A world that has never run. */
    public static final SavedWorld NEW = new SavedWorld(0, 1, true);
}
