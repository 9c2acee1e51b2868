package dev.teem.content;

/** The work that one tick may do. */
public record Budgets(int rays, int cells, int pathNodes, int ringCells, int commands) {
    public static final Budgets DEFAULT = new Budgets(4096, 4096, 20_000, 50_000, 20_000);
}
