package dev.teem.server.core.command;

import dev.teem.server.core.player.OnlinePlayer;

/**
 * A request from a player, such as a move or an attack. Each kind is a record in the {@code action} package that checks
 * and runs itself on the tick thread.
 */
public interface PlayerAction {
    PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException;

    /**
     * Returns whether the action is costly enough to wait for the {@code commands} budget. The player's later requests
     * wait behind it.
     */
    default boolean isBudgeted() {
        return false;
    }

    /** Estimates the memory that the action holds while it is queued. */
    default long heapBytes() {
        return Input.PLAIN_HEAP_BYTES;
    }
}
