package dev.teem.server.core.population.cap;

/**
 * The current count under one cap (a limit on the number of creatures), including queued spawns.
 *
 * @param name the spawner or the category, or ""
 * @param limit {@code Integer.MAX_VALUE} if there is no limit
 */
public record CapUse(Cap cap, String name, int count, int limit) {
    /** Returns the count as a fraction of the limit. A cap of 0 counts as full. */
    public double ratio() {
        return limit == 0 ? 1 : limit == Integer.MAX_VALUE ? 0 : (double) count / limit;
    }
}
