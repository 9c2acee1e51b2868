package dev.teem.server.core.base;

/** One tick's allowance of one kind of work, which all spaces share. Work that has begun may run over. */
public final class Budget {
    private int limit;
    private int spent;
    private long total;

    // The bookkeeping of BudgetShare.
    long round;
    int sharesRefused;
    int reservedForEach;
    int reserved;

    public Budget(int limit) {
        this.limit = limit;
    }

    /** Begins a tick. */
    public void refill(int limit) {
        this.limit = limit;
        spent = 0;
        round++;
        reservedForEach = sharesRefused == 0 ? 0 : limit / 2 / sharesRefused;
        reserved = reservedForEach * sharesRefused;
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

    /** The work done in this tick. */
    public int spent() {
        return spent;
    }

    /** The work done since the server started. */
    public long total() {
        return total;
    }
}
