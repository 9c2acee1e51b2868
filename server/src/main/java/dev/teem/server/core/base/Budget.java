package dev.teem.server.core.base;

/** One tick's allowance of one kind of work, which all spaces share. Work that has begun may run over. */
public final class Budget {
    private int limit;
    private int spent;
    private long total;

    public Budget(int limit) {
        this.limit = limit;
    }

    /** Begins a tick. */
    public void refill(int limit) {
        this.limit = limit;
        spent = 0;
    }

    public boolean hasLeft() {
        return spent < limit;
    }

    public int left() {
        return Math.max(0, limit - spent);
    }

    public void spend(int work) {
        spent += work;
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
