package dev.teem.content;

/**
 * A group of creature archetypes that share population caps and despawn rules.
 *
 * @param cap the most ambient creatures (the unsaved background population) of this category in one space
 * @param perPlayer the most of those that may count against one nearby player
 */
public record Category(String name, int cap, int perPlayer, Despawn despawn) {

    /**
     * When the category's creatures despawn. A creature within {@code near} blocks of a player is kept, and a creature
     * beyond {@code far} is removed. Between the two it is safe for {@code idleTicks}, and is then removed with the
     * given {@code chance} each second.
     */
    public record Despawn(double near, double far, int idleTicks, double chance) {}
}
