package dev.teem.server.core.population;

/**
 * One count against its cap. Queued spawns count.
 *
 * @param name the spawner or the category, or ""
 * @param limit {@code Integer.MAX_VALUE} for none
 */
public record CapUse(Cap cap, String name, int count, int limit) {
    /** A cap of 0 is full. */
    public double ratio() {
        return limit == 0 ? 1 : limit == Integer.MAX_VALUE ? 0 : (double) count / limit;
    }
}
