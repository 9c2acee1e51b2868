package dev.teem.server.core;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved state of the world as a whole. Every checkpoint includes this record.
 *
 * @param idLeaseEnd no id at or above this value has been used
 */
public record SavedWorld(long tick, long idLeaseEnd, boolean ambientSpawning) implements SavedRecord {
    /** The state of a world that has never run. */
    public static final SavedWorld NEW = new SavedWorld(0, 1, true);
}
