package dev.teem.server.runtime;

import dev.teem.server.core.TickOutput;
import dev.teem.server.core.command.Input;
import java.time.Duration;
import java.util.List;

/**
 * The steps of the {@link TickLoop} that only a node of a cluster needs. The default of each method is what a world in
 * one process does, and {@link NodeMode} is the node's implementation. The tick thread calls it, unless a method says
 * otherwise.
 */
interface ServerMode {
    ServerMode SINGLE_PROCESS = new ServerMode() {};

    /** Returns whether all work comes from sockets and the console, so that a few ticks can wait while those are idle. */
    default boolean allowsIdleSleep() {
        return true;
    }

    /** Adds to the inputs of the tick that is about to run. */
    default void drainTo(List<Input> inputs) {}

    /**
     * Returns once this process may answer what it has received so far.
     *
     * @throws dev.teem.storage.StorageException if another process has taken over its work
     */
    default void confirmOwnership() {}

    /** Is called once a tick has run, before anything of it is published. */
    default void onTickRun(long tick) {}

    /** Takes the output of a tick that has ended without a fault. */
    default void publish(TickOutput output) {}

    /** Does what a commit or another node has made possible. Returns false if there is surely nothing to flush. */
    default boolean poll(long savedTick, boolean failing) {
        return false;
    }

    /** Sends what is queued for other nodes. */
    default void flush() {}

    /** Is called between ticks once a stop has been requested. The loop keeps ticking until it returns true. */
    default boolean prepareToStop() {
        return true;
    }

    /** Is called once the last checkpoint is saved, and its replies are sent. */
    default void leave() {}

    /** Returns the longest time from the request to stop until everything is closed. Any thread may call this. */
    default Duration stopTimeout() {
        return Duration.ofMillis(4500);
    }

    /** Returns whether new clients should go to another node. Any thread may call this. */
    default boolean isDraining() {
        return false;
    }

    /** Returns what decides whether this process takes a scheduled backup. Any thread may call this. */
    default BackupSchedule.Turns backupTurns() {
        return BackupSchedule.Turns.ALWAYS;
    }
}
