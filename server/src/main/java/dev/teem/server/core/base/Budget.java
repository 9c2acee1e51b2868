package dev.teem.server.core.base;

/**
 * Limits how much of one kind of work, such as ray casts, all spaces together may do in a tick. Work that has begun may
 * exceed the limit.
 */
public final class Budget {
    private int limit;
    private int spent;
    private long total;

    // These fields are maintained together with BudgetShare. A round is one tick.
    long round;
    int sharesRefused;
    int reservedPerShare;
    int reserved;

    public Budget(int limit) {
        this.limit = limit;
    }

    /** Resets the budget at the start of a tick. */
    public void refill(int limit) {
        this.limit = limit;
        spent = 0;
        round++;
        reservedPerShare = sharesRefused == 0 ? 0 : limit / 2 / sharesRefused;
        reserved = reservedPerShare * sharesRefused;
        sharesRefused = 0;
    }

    public boolean hasLeft() {
        return spent < limit;
    }

    public int left() {
        return Math.max(0, limit - spent);
    }

    public void spend(int work) {
        spent = (int) Math.min(Integer.MAX_VALUE, (long) spent + work);
        total += work;
    }

    /** Adds work of this kind to the {@link #total} when another budget has paid for it. */
    public void addToTotal(int work) {
        total += work;
    }

    public int limit() {
        return limit;
    }

    /** Returns the work done in this tick. */
    public int spent() {
        return spent;
    }

    /** Returns the work done since the server started. */
    public long total() {
        return total;
    }
}
