package dev.teem.server.core.base;

/**
 * Allocates ids that are never reused, even after a crash. Ids are reserved in ranges, called leases, and an id is used
 * only after its lease has been saved. A restart continues from the end of the saved lease.
 */
public final class IdAllocator {
    /** How many ids one lease adds. */
    public static final long LEASE_SIZE = 1 << 20;

    /** Every id is below this limit, so it fits a double and JavaScript clients can hold it. */
    private static final long ID_LIMIT = 1L << 53;

    /** The ids kept back for joins and for loading spaces, in case a slow or failing disk delays the next lease. */
    private static final long RESERVE = LEASE_SIZE / 8;

    private final long firstOfRun;
    private long next;
    private long usableEnd;
    private long requestedEnd;
    private long requestedOnTick;

    /**
     * Starts with the ids from {@code first} up to {@code leaseEnd}. That lease must be saved before any client sees an
     * id.
     */
    public IdAllocator(long first, long leaseEnd) {
        this.firstOfRun = first;
        this.next = first;
        this.usableEnd = leaseEnd;
        this.requestedEnd = leaseEnd;
    }

    public long next() {
        Invariant.check(next < usableEnd, "an id was needed beyond the saved lease");
        return next++;
    }

    /** Returns the id that {@link #next()} will return, without allocating it. */
    public long peek() {
        return next;
    }

    public long remaining() {
        return usableEnd - next;
    }

    /** Returns how many ids are available to work that can be refused or postponed. */
    public long spare() {
        return Math.max(0, remaining() - RESERVE);
    }

    /** Returns the refusal for a request that needs an id when there is no {@link #spare} one. */
    public static Refusal exhaustedRefusal() {
        return Refusal.unavailable("No more ids can be leased until saving catches up.");
    }

    public boolean isFromThisRun(long id) {
        return id >= firstOfRun;
    }

    /**
     * Returns the end of the lease to save in this tick's checkpoint. The lease is extended well before the ids run
     * out.
     */
    public long leaseToSave(long tick) {
        if (requestedEnd == usableEnd && remaining() < LEASE_SIZE / 2) {
            requestedEnd = Math.min(ID_LIMIT, requestedEnd + LEASE_SIZE);
            requestedOnTick = tick;
        }
        return requestedEnd;
    }

    public void onSaved(long tick) {
        if (tick >= requestedOnTick) {
            usableEnd = requestedEnd;
        }
    }
}
