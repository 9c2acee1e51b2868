package dev.teem.content;

/**
 * How much of each kind of expensive work one tick may do. Work beyond a budget waits for a later tick.
 *
 * @param rays line-of-sight rays
 * @param cells cells that are tried as places to spawn
 * @param pathNodes steps of path searches
 * @param ringCells steps of the searches that place new homeworlds in the universe
 * @param commands steps of the work that commands do
 * @param perception steps of the work that creatures do to notice each other and players
 */
public record Budgets(int rays, int cells, int pathNodes, int ringCells, int commands, int perception) {
    public static final Budgets DEFAULT = new Budgets(4096, 4096, 20_000, 50_000, 20_000, 20_000);
}
