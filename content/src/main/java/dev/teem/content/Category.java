package dev.teem.content;

/** Archetypes that share caps and despawn bands. {@code cap} is per space. */
public record Category(String name, int cap, int perPlayer, Despawn despawn) {

    /** The bands: kept within {@code near} blocks of a player, removed beyond {@code far}, by chance when idle. */
    public record Despawn(double near, double far, int idleTicks, double chance) {}
}
