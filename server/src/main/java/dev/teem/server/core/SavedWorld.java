package dev.teem.server.core;

import dev.teem.server.core.base.SavedRecord;

/**
 * The saved state of the world as a whole. A single process includes this record in every checkpoint (the changes up to
 * one tick, saved together). A node of a cluster writes it only when it changes a setting.
 *
 * @param tick the tick at whose end it was saved
 * @param idLeaseEnd no id at or above this value has been used
 * @param ambientSpawning the operator's switch for spawning the unsaved background population
 * @param dayOffsetTicks how far the time of day is ahead of the tick
 */
public record SavedWorld(long tick, long idLeaseEnd, boolean ambientSpawning, long dayOffsetTicks)
        implements SavedRecord {
    /** The state of a world that has never run. */
    public static final SavedWorld NEW = new SavedWorld(0, 1, true, 0);
}
