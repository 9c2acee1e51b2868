package dev.teem.server.core.base;

/**
 * Hands out ids that are never used twice. An id is used only once the disk holds a lease that covers it, and a
 * restart begins where the saved lease ends.
 */
public final class Ids {
    /** How many ids one lease adds. */
    public static final long BLOCK = 1 << 20;

    /** Every id fits a double, so JavaScript clients can hold it. */
    private static final long END = 1L << 53;

    /** What is kept for joins and for loading spaces, should a slow or failing disk keep the lease from growing. */
    private static final long RESERVE = BLOCK / 8;

    private final long firstOfRun;
    private long next;
    private long usableEnd;
    private long askedEnd;
    private long askedOnTick;

    /** Starts with the ids from {@code first} up to {@code leaseEnd}, which the disk must already hold. */
    public Ids(long first, long leaseEnd) {
        this.firstOfRun = first;
        this.next = first;
        this.usableEnd = leaseEnd;
        this.askedEnd = leaseEnd;
    }

    public long next() {
        Invariant.check(next < usableEnd, "an id was needed beyond the saved lease");
        return next++;
    }

    /** The id that {@link #next} will give. */
    public long peek() {
        return next;
    }

    public long remaining() {
        return usableEnd - next;
    }

    /** How many may go to what can be refused or put off. */
    public long spare() {
        return Math.max(0, remaining() - RESERVE);
    }

    /** The answer to whatever finds no {@link #spare} id. */
    public static Refusal noneToSpare() {
        return Refusal.unavailable("No more ids can be leased until saving catches up.");
    }

    public boolean isFromThisRun(long id) {
        return id >= firstOfRun;
    }

    /** The end of the lease to save with this tick. It grows well before the ids run out. */
    public long leaseToSave(long tick) {
        if (askedEnd == usableEnd && remaining() < BLOCK / 2) {
            askedEnd = Math.min(END, askedEnd + BLOCK);
            askedOnTick = tick;
        }
        return askedEnd;
    }

    public void noteSaved(long tick) {
        if (tick >= askedOnTick) {
            usableEnd = askedEnd;
        }
    }
}
