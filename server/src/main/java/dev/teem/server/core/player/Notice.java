package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;

/** An event that the tick produces for one player's connection, to be delivered by the network code. */
public sealed interface Notice {
    /**
     * The player has joined and is in the world.
     *
     * @param awaitsSave whether the welcome must wait until this tick is on disk
     */
    record Welcomed(long session, Player player, boolean awaitsSave) implements Notice {}

    /** The connection must be closed. The tick has already dropped its state for the session. */
    record Dismissed(long session, Refusal why) implements Notice {}

    /** A host has sent the player a signal. */
    record Signaled(long session, Signal signal) implements Notice {}
}
