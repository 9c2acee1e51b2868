package dev.teem.server.core.geometry;

/**
 * Counts the work of one space's collision tests and path finding, so that callers can charge a tick budget. Work is
 * counted in reads. A read is about the time that it takes to test one row of 16 voxels.
 */
public final class WorkMeter {
    /** How many reads make one unit of a budget: one path node, or one cell that a spawner tries. */
    public static final int READS_PER_UNIT = 128;

    private long reads;
    private long chargedReads;

    /** Returns the reads made since the space was loaded. */
    public long reads() {
        return reads;
    }

    /** Adds reads of terrain, or other work such as scanning entities, to the count. */
    public void countReads(long count) {
        reads += count;
    }

    /** Returns a mark for {@link #takeUnitsSince}. */
    public long unchargedReads() {
        return reads - chargedReads;
    }

    /**
     * Returns the whole budget units of work done since a mark, and records those reads as charged. Reads that a nested
     * call has already taken are not counted again.
     */
    public int takeUnitsSince(long mark) {
        long count = unchargedReads() - mark;
        chargedReads += count;
        return (int) Math.min(Integer.MAX_VALUE / 2, count / READS_PER_UNIT);
    }
}
