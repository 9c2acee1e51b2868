package dev.teem.server.core.command;

import dev.teem.server.core.cluster.BatchTarget;
import org.jspecify.annotations.Nullable;

/**
 * One command from a host (the game's own logic, connected as a client) or from the operator's console. Commands come
 * in batches, which are lists that run in order on one tick, on the tick thread.
 */
public interface Command {
    /**
     * Requests the spaces, players and terrain that the command needs, and returns whether they are ready. The batch
     * waits until all its commands are ready.
     */
    default boolean prepare(CommandContext context) {
        return true;
    }

    /**
     * Starts the reads that {@link #prepare} will request, while an earlier batch of the same connection waits for the
     * disk. Without this, each batch in a connection's queue would wait a tick of its own.
     */
    default void prefetch(CommandContext context) {}

    /** Is called instead of {@link #run} if this command's target is on another node, and its batch is returned unrun. */
    default void onTargetElsewhere(CommandContext context) {}

    /** Returns the entity, player or space on whose node the command runs in a cluster, or null if it names none. */
    default @Nullable BatchTarget target() {
        return null;
    }

    /**
     * Returns whether the command touches nothing but the inventory, the data or the connection of its target, which is
     * a player. Such commands for different players give the same results in any order.
     */
    default boolean concernsOnlyAPlayer() {
        return false;
    }

    /** Runs the command. It must charge the context for any work beyond {@link CommandCosts#COMMAND}. */
    PendingResult run(CommandContext context) throws RefusalException;

    /**
     * Returns whether the command changes terrain through {@link StagedFills}. The staged changes are applied before
     * any other command runs.
     */
    default boolean stagesFills() {
        return false;
    }

    /** Estimates the memory that the command holds while it is queued. */
    default long heapBytes() {
        return Input.PLAIN_HEAP_BYTES;
    }

    /**
     * A command whose result was decided before it reached the tick, because it failed validation or concerns only the
     * connection.
     */
    record Precomputed(Result result) implements Command {
        @Override
        public PendingResult run(CommandContext context) {
            return result;
        }
    }
}
